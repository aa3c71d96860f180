package dev.tripcount.run.source;

import java.util.List;

/**
 * What came of reading an archive. It is stored as JSON, so fields may only be added.
 *
 * @param newFiles those whose content the project did not have yet
 * @param skipped a sentence for each of the first thousand
 */
public record SourceReceipt(int files, long bytes, int newFiles, int skippedCount, List<String> skipped) {}
