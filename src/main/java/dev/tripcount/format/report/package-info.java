/** Writes a profile for people: as a text report, or as a table for a spreadsheet. */
@NullMarked
package dev.tripcount.format.report;

import org.jspecify.annotations.NullMarked;
