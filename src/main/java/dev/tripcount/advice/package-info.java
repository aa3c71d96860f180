/** Suggests optimisations, and estimates what each would save. docs/reference/advice.md has the model. */
@NullMarked
package dev.tripcount.advice;

import org.jspecify.annotations.NullMarked;
