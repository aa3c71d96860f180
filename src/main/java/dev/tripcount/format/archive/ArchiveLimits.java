package dev.tripcount.format.archive;

import dev.tripcount.format.LimitException;

/** How much one archive may hold. */
interface ArchiveLimits {
    /** With those that are skipped. */
    int files();

    /** Unpacked. */
    long bytes();

    LimitException tooMany();

    LimitException tooLarge();
}
