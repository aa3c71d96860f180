package dev.tripcount.format.archive;

import dev.tripcount.format.LimitException;
import dev.tripcount.format.Limits;
import dev.tripcount.profile.text.Words;

/**
 * @param files in one archive, with those that are skipped
 * @param bytes of one archive, unpacked
 * @param fileBytes above which a file is skipped
 */
public record SourceLimits(int files, long bytes, long fileBytes) implements ArchiveLimits {
    private static final String REMEDY = "Send only the folders that hold the program's code";

    @Override
    public LimitException tooMany() {
        return new LimitException("The archive has more than " + Words.count(files, "file"), REMEDY, "source-files");
    }

    @Override
    public LimitException tooLarge() {
        return new LimitException("The archive unpacks to more than " + Limits.describe(bytes), REMEDY, "source-size");
    }
}
