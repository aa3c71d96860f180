package dev.tripcount.source;

import java.util.List;

/**
 * The result of reading a source archive. Stored as JSON, so fields may only be added.
 *
 * @param newFiles the files whose content the project did not have yet
 * @param skipped a message for each of the first thousand skipped files
 */
public record SourceReceipt(int files, long bytes, int newFiles, int skippedCount, List<String> skipped) {}
