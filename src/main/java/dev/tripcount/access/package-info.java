/** Sign-in, users and tokens, and the check of every route against them. */
@NullMarked
package dev.tripcount.access;

import org.jspecify.annotations.NullMarked;
