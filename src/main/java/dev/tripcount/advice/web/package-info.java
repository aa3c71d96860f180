/** A run's advice in the API and on pages, and its dismissal. */
@NullMarked
package dev.tripcount.advice.web;

import org.jspecify.annotations.NullMarked;
