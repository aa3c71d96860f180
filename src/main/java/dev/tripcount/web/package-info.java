/** What the pages and routes of every feature share: errors, lists, charts, links and browser protections. */
@NullMarked
package dev.tripcount.web;

import org.jspecify.annotations.NullMarked;
