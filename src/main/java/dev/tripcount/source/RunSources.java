package dev.tripcount.source;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.upload.CommitSources;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** Finds the sources of runs. */
@Service
public class RunSources implements CommitSources {
    private static final int MOST_KEPT = 8;

    private final SourceTrees trees;
    private final SourceObjects objects;
    private final RunViews views;
    private final Cache<List<String>, SourceTree> read =
            Caffeine.newBuilder().maximumSize(MOST_KEPT).softValues().build();

    RunSources(SourceTrees trees, SourceObjects objects, RunViews views) {
        this.trees = trees;
        this.objects = objects;
        this.views = views;
    }

    /** The digest of a run's sources as a whole. Empty if the run has none. */
    public Optional<String> version(Run run) {
        return trees.root(run);
    }

    public Optional<SourceReceipt> receipt(Run run) {
        return trees.receipt(run);
    }

    /** @param files all the files that the run's profile names */
    public MatchedSources match(Run run, String version, Collection<String> files) {
        return files(run.project(), version).match(files);
    }

    @Override
    public Optional<String> version(String project, @Nullable String commit) {
        return commit == null ? Optional.empty() : trees.root(SourceOwner.ofCommit(project, commit));
    }

    @Override
    public SourceTree files(String project, String version) {
        return read.get(
                List.of(project, version), key -> new StoredTree(version, digest -> objects.text(project, digest)));
    }

    /** Covers only the files of functions and sites, which are known without reading the original profile. */
    public Edits edits(Run base, Run head) {
        return head(head).edits(base, () -> files(base));
    }

    public Head head(Run run) {
        return new Head(run);
    }

    /** A run whose sources are found and matched once, however many base runs it is compared with. */
    public final class Head {
        private final @Nullable String version;
        private final Supplier<Set<String>> files;
        private final Supplier<MatchedSources> matched;

        private Head(Run run) {
            this.version = version(run).orElse(null);
            this.files = SingletonSupplier.of(() -> files(run));
            this.matched = SingletonSupplier.of(() -> match(run, Objects.requireNonNull(version), files.get()));
        }

        /** Spares decoding the base run: its files are taken to be the head's, and those of the given functions. */
        public Edits editsSince(Run base, List<FunctionCounts> baseFunctions) {
            return edits(base, () -> files(baseFunctions, files.get()));
        }

        private Edits edits(Run base, Supplier<Set<String>> baseFiles) {
            String before = version == null ? null : version(base).orElse(null);
            if (before == null || version == null) {
                return Edits.UNKNOWN;
            }
            return new SourceEdits(List.of(before, version), () -> match(base, before, baseFiles.get()), matched);
        }
    }

    /** The text of each wanted line that the run's sources have. */
    public Map<SourceLine, String> lines(Run run, List<SourceLine> wanted) {
        Map<SourceLine, String> found = new HashMap<>();
        String version = wanted.isEmpty() ? null : version(run).orElse(null);
        if (version != null) {
            MatchedSources sources = match(run, version, files(run));
            wanted.stream()
                    .collect(Collectors.groupingBy(line -> Optional.ofNullable(sources.path(line.file()))))
                    .forEach((path, lines) -> {
                        List<String> text = path.map(sources::text).orElse(List.of());
                        lines.stream()
                                .filter(line -> line.line() > 0 && line.line() <= text.size())
                                .forEach(line -> found.put(line, text.get(line.line() - 1)));
                    });
        }
        return found;
    }

    private Set<String> files(Run run) {
        return files(views.of(run).profile());
    }

    /** The files of a profile's functions and sites. */
    public static Set<String> files(Profile profile) {
        return files(profile.functions(), profile.inlinedSites().values());
    }

    private static Set<String> files(List<FunctionCounts> functions, Collection<String> others) {
        return Stream.concat(
                        functions.stream()
                                .map(function -> function.symbol().file())
                                .filter(Objects::nonNull),
                        others.stream())
                .collect(Collectors.toSet());
    }
}
