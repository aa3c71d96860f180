package dev.tripcount.source;

import dev.tripcount.diff.source.CodeText;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.storage.Ids;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** How two runs' sources differ. Each file is compared when it is first asked for. */
public final class SourceEdits implements Edits {
    private static final String NEW_FILE = "";

    private final List<String> identity;
    private final Supplier<MatchedSources> base;
    private final Supplier<MatchedSources> head;
    private final Map<List<String>, Optional<LineMap>> maps = new ConcurrentHashMap<>();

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
                : maps.computeIfAbsent(
                                List.of(was, now),
                                paths -> Optional.ofNullable(LineMap.of(
                                        was.equals(NEW_FILE)
                                                ? List.of()
                                                : base.get().text(was),
                                        head.get().text(now),
                                        CodeText.of(now))))
                        .orElse(null);
    }

    @Override
    public boolean touch(String headFile) {
        String now = head.get().path(headFile);
        return now != null && !isSame(earlierPath(headFile, now), now);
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
