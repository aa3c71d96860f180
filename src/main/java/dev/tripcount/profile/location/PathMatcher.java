package dev.tripcount.profile.location;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the file paths in a profile, which may come from another machine, to the paths of a source tree. */
public final class PathMatcher {

    /**
     * @param path null unless exactly one path fits
     * @param candidates the paths that fit equally well, if the match is ambiguous
     */
    public record Match(@Nullable String path, List<String> candidates) {

        public static final Match NONE = new Match(null, List.of());
    }

    /**
     * @param shared how many trailing segments the two paths have in common
     * @param whole whether that is all of one path
     * @param root the remaining prefixes of both, which are the same for all the files of one build
     */
    private record Fit(List<String> file, String path, int shared, boolean whole, String root) {}

    /** A class is named after its file, but does not say its language. */
    private static final List<String> JVM_ENDINGS = List.of(".kt", ".scala", ".groovy");

    private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\]|[A-Za-z][\\w+-]*:");
    private static final Set<String> SOURCE_ROOTS = Set.of("kotlin", "java", "scala", "src");
    private static final int MOST_CANDIDATES = 10;

    private final Map<String, List<String>> byName;

    /** A forge's archive wraps everything in one top folder, which no profile names. */
    private final int wrapping;

    public PathMatcher(Collection<String> paths) {
        this.byName = paths.stream().sorted().collect(Collectors.groupingBy(SourceLine::fileName));
        this.wrapping = paths.stream()
                                .map(path -> path.substring(0, path.indexOf('/') + 1))
                                .distinct()
                                .limit(2)
                                .count()
                        == 1
                ? 1
                : 0;
    }

    /** Takes all of a run's files together, since a library's file may have the name of one of the project's. */
    public Map<String, Match> match(Collection<String> files) {
        Map<String, List<Fit>> fits = new HashMap<>();
        InstalledFiles installed = new InstalledFiles(files, this::hasPathEndingIn);
        files.forEach(file -> fits.put(file, longest(file, installed.leastShared(file))));
        Set<List<String>> owners = fits.values().stream()
                .flatMap(List::stream)
                .filter(Fit::whole)
                .map(PathMatcher::owner)
                .collect(Collectors.toSet());
        if (!owners.isEmpty()) {
            fits.replaceAll((file, some) -> some.stream()
                    .filter(fit -> fit.whole()
                            || (fit.shared() > 1 && isAbsolute(file))
                            || (omitsRootPackage(fit) && owners.contains(owner(fit))))
                    .toList());
        }
        List<Fit> sole = fits.values().stream()
                .filter(some -> some.size() == 1)
                .map(some -> some.get(0))
                .distinct()
                .toList();
        Map<String, Long> votes = sole.stream().collect(Collectors.groupingBy(Fit::root, Collectors.counting()));
        Map<String, List<Fit>> claims = sole.stream().collect(Collectors.groupingBy(Fit::path));
        Map<String, Match> matches = new HashMap<>();
        fits.forEach((file, some) -> matches.put(
                file,
                some.size() == 1
                        ? amongRivals(
                                some.get(0), claims.getOrDefault(some.get(0).path(), List.of()), votes)
                        : new Match(
                                null,
                                some.stream()
                                        .map(Fit::path)
                                        .limit(MOST_CANDIDATES)
                                        .toList())));
        return matches;
    }

    /** Only the files that have exactly one. */
    public Map<String, String> pathsOf(Collection<String> files) {
        Map<String, String> paths = new HashMap<>();
        match(files)
                .forEach((file, match) -> Optional.ofNullable(match.path()).ifPresent(path -> paths.put(file, path)));
        return paths;
    }

    private boolean hasPathEndingIn(String end) {
        return byName.getOrDefault(SourceLine.fileName(end), List.of()).stream()
                .anyMatch(path -> ("/" + path).endsWith("/" + end));
    }

    /** The start of a JVM package, such as com/acme, which tells a project's classes from a library's. */
    private static List<String> owner(Fit fit) {
        List<String> folders = fit.file().subList(0, fit.file().size() - 1);
        return folders.subList(
                0, Math.min(folders.size(), !folders.isEmpty() && folders.get(0).length() <= 3 ? 2 : 1));
    }

    /** Kotlin's conventions leave the common root package out of the folders, and Scala allows it. */
    private static boolean omitsRootPackage(Fit fit) {
        List<String> steps = steps(fit.path());
        return JVM_ENDINGS.stream().anyMatch(fit.path()::endsWith)
                && SOURCE_ROOTS.contains(steps.get(steps.size() - fit.shared() - 1));
    }

    /** If two files end alike, picks the one whose build root other files share. Each shard may have its own root. */
    private static Match amongRivals(Fit fit, List<Fit> claims, Map<String, Long> votes) {
        Predicate<Fit> built = claim -> votes.getOrDefault(claim.root(), 0L) > 1;
        List<Fit> rivals = claims.stream().filter(claim -> !claim.equals(fit)).toList();
        if (built.test(fit) || rivals.stream().allMatch(rival -> rival.shared() < fit.shared() && !built.test(rival))) {
            return new Match(fit.path(), List.of());
        }
        return rivals.stream().anyMatch(built.or(rival -> rival.shared() > fit.shared()))
                ? Match.NONE
                : new Match(null, List.of(fit.path()));
    }

    private List<Fit> longest(String file, int least) {
        List<String> steps = steps(file);
        if (steps.isEmpty()) {
            return List.of();
        }

        List<Fit> fits = names(steps.get(steps.size() - 1))
                .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                .map(path -> fit(steps, path))
                .filter(fit -> fit.shared() >= least)
                .toList();
        Comparator<Fit> order =
                Comparator.comparingInt(Fit::shared).thenComparing(fit -> depth(fit.path()) == fit.shared());
        return fits.stream()
                .max(order)
                .map(best -> fits.stream()
                        .filter(fit -> order.compare(fit, best) == 0)
                        .toList())
                .orElse(List.of());
    }

    private Stream<String> names(String name) {
        if (byName.containsKey(name) || !name.endsWith(".java")) {
            return Stream.of(name);
        }
        return JVM_ENDINGS.stream().map(ending -> name.replaceFirst("(?:Kt)?\\.java$", ending));
    }

    private Fit fit(List<String> file, String path) {
        List<String> steps = List.of(path.split("/"));
        int shared = 1;
        while (shared < Math.min(file.size(), steps.size())
                && file.get(file.size() - 1 - shared).equals(steps.get(steps.size() - 1 - shared))) {
            shared++;
        }
        return new Fit(
                file,
                path,
                shared,
                shared == file.size() || shared >= steps.size() - wrapping,
                file.subList(0, file.size() - shared) + " " + steps.subList(0, steps.size() - shared));
    }

    private static long depth(String path) {
        return path.chars().filter(character -> character == '/').count() + 1;
    }

    public static boolean isAbsolute(String file) {
        return ABSOLUTE.matcher(file).lookingAt();
    }

    /** A path's folders and file name, without any {@code .} or {@code ..}. V8 names a file by its URL. */
    public static List<String> steps(String file) {
        String plain = file.contains("://") ? decoded(file.replaceFirst("[?#].*", "")) : file;
        List<String> steps = new ArrayList<>();
        for (String step : plain.split("[/\\\\]", -1)) {
            if (step.equals("..") && !steps.isEmpty()) {
                steps.remove(steps.size() - 1);
            } else if (!step.matches("\\.{0,2}")) {
                steps.add(step);
            }
        }
        return steps;
    }

    private static String decoded(String url) {
        try {
            return URLDecoder.decode(url.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return url;
        }
    }
}
