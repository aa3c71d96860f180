package dev.tripcount.source;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.diff.source.CodeText;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.storage.Ids;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** How two runs' sources differ. Each file is compared when it is first asked for. */
public final class SourceEdits implements Edits {
    private static final String NEW_FILE = "";

    /** A diff holds both texts, and a commit may have changed gigabytes of them. */
    private static final int MOST_KEPT_CHARACTERS = 16 << 20;

    /** The diff of a longer file takes tens of megabytes, so only one is made at a time. */
    private static final int MANY_LINES = 20_000;

    private static final Object LONG_DIFF = new Object();

    private final List<String> identity;
    private final Supplier<MatchedSources> base;
    private final Supplier<MatchedSources> head;
    private final Cache<List<String>, Optional<LineMap>> maps = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MOST_KEPT_CHARACTERS)
            .weigher((List<String> paths, Optional<LineMap> map) ->
                    Math.min(map.map(LineMap::characters).orElse(0), MOST_KEPT_CHARACTERS / 2))
            .build();

    /** @param identity equal for two instances that would give the same answers for the same runs */
    SourceEdits(List<String> identity, Supplier<MatchedSources> base, Supplier<MatchedSources> head) {
        this.identity = identity;
        this.base = SingletonSupplier.of(base);
        this.head = SingletonSupplier.of(head);
    }

    public static SourceEdits of(MatchedSources base, MatchedSources head) {
        return new SourceEdits(List.of(Ids.next()), () -> base, () -> head);
    }

    @Override
    public @Nullable LineMap between(@Nullable String baseFile, String headFile) {
        String now = head.get().path(headFile);
        if (now == null) {
            return null;
        }
        String was = baseFile == null ? earlierPath(headFile, now) : base.get().path(baseFile);
        if (was == null) {
            return null;
        }
        return isSame(was, now)
                ? LineMap.SAME
                : maps.get(List.of(was, now), paths -> Optional.ofNullable(diff(was, now)))
                        .orElse(null);
    }

    private @Nullable LineMap diff(String was, String now) {
        List<String> before = was.equals(NEW_FILE) ? List.of() : base.get().text(was);
        List<String> after = head.get().text(now);
        synchronized (before.size() + after.size() > MANY_LINES ? LONG_DIFF : new Object()) {
            return LineMap.of(before, after, CodeText.of(now));
        }
    }

    @Override
    public boolean touch(String headFile) {
        String now = head.get().path(headFile);
        return now != null && !isSame(earlierPath(headFile, now), now);
    }

    @Override
    public List<String> changedPaths() {
        return head.get().paths().stream()
                .filter(path -> !base.get().has(path) || !isSame(path, path))
                .toList();
    }

    private boolean isSame(String was, String now) {
        return !was.equals(NEW_FILE) && base.get().digest(was).equals(head.get().digest(now));
    }

    /** A file's path in the base: its own, or else that of the only removed file with the same text or file name. */
    private String earlierPath(String headFile, String now) {
        String named = base.get().has(now) ? now : base.get().path(headFile);
        if (named != null) {
            return named;
        }
        List<String> gone = base.get().paths().stream()
                .filter(was -> !head.get().has(was)
                        && (isSame(was, now) || SourceLine.fileName(was).equals(SourceLine.fileName(now))))
                .limit(2)
                .toList();
        return gone.size() == 1 ? gone.get(0) : NEW_FILE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourceEdits edits && identity.equals(edits.identity);
    }

    @Override
    public int hashCode() {
        return identity.hashCode();
    }
}
