/** What is worth changing in a program, and what that would save. docs/reference/advice.md has the model. */
@NullMarked
package dev.tripcount.advice;

import org.jspecify.annotations.NullMarked;
