package dev.tripcount.source;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.format.SourceFiles;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.PathMatcher;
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

    private record Tree(Manifest manifest, PathMatcher matcher) {}

    private final SourceTrees trees;
    private final SourceObjects objects;
    private final RunViews views;
    private final Cache<List<String>, Tree> read =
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
        Tree tree = tree(run.project(), version);
        return new MatchedSources(
                tree.manifest(), tree.matcher().match(files), digest -> objects.text(run.project(), digest));
    }

    private Tree tree(String project, String version) {
        return read.get(List.of(project, version), key -> {
            Manifest manifest = Manifest.read(version, digest -> objects.text(project, digest));
            return new Tree(manifest, new PathMatcher(manifest.files().keySet()));
        });
    }

    @Override
    public Optional<String> version(String project, @Nullable String commit) {
        return commit == null ? Optional.empty() : trees.root(SourceOwner.ofCommit(project, commit));
    }

    @Override
    public SourceFiles files(String project, String version) {
        return new SourceFiles() {
            @Override
            public Set<String> paths() {
                return tree(project, version).manifest().files().keySet();
            }

            @Override
            public Map<String, String> pathsOf(Collection<String> files) {
                return tree(project, version).matcher().pathsOf(files);
            }

            @Override
            public String text(String path) {
                return objects.text(
                        project,
                        requireNonNull(tree(project, version).manifest().files().get(path))
                                .digest());
            }
        };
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
        Profile profile = views.of(run).profile();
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
