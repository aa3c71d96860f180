package dev.tripcount.collector.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's counts. No other thread writes them, so they are exact without a lock or an atomic. */
final class ThreadCounts {
    /** Pages keep a thread that runs little code small, which matters with many virtual threads. */
    static final int PAGE_BITS = 7;

    static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    static final MethodCounts[] EMPTY_PAGE = new MethodCounts[1 << PAGE_BITS];

    private MethodCounts[][] pages = {};

    @Nullable
    MethodCounts get(int method) {
        MethodCounts[][] all = pages;
        int page = method >>> PAGE_BITS;
        return page < all.length ? all[page][method & PAGE_MASK] : null;
    }

    MethodCounts put(int method, MethodCounts counts) {
        int page = method >>> PAGE_BITS;
        if (page >= pages.length) {
            MethodCounts[][] more = Arrays.copyOf(pages, page + 1);
            Arrays.fill(more, pages.length, more.length, EMPTY_PAGE);
            pages = more;
        }
        if (pages[page] == EMPTY_PAGE) {
            pages[page] = EMPTY_PAGE.clone();
        }
        pages[page][method & PAGE_MASK] = counts;
        return counts;
    }

    void add(ThreadCounts other) {
        MethodCounts[][] theirs = other.pages;
        for (int page = 0; page < theirs.length; page++) {
            for (int i = 0; theirs[page] != null && theirs[page] != EMPTY_PAGE && i <= PAGE_MASK; i++) {
                MethodCounts counts = theirs[page][i];
                if (counts != null) {
                    int method = page << PAGE_BITS | i;
                    MethodCounts sum = get(method);
                    (sum == null ? put(method, counts.blank()) : sum).add(counts);
                }
            }
        }
    }
}
