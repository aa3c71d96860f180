/** What a form leaves for the page that follows it: a secret to show once, or what was typed and why it was refused. */
@NullMarked
package dev.tripcount.web.form;

import org.jspecify.annotations.NullMarked;
