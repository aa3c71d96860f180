package dev.tripcount.profile.location;

import java.util.Collection;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells which of a profile's files belong to a toolchain or a dependency, whose names a project may use too. */
final class InstalledFiles {

    private static final Pattern SYSTEM = Pattern.compile("/usr/(?:local/)?(?:lib|include)");

    /** Group 1 starts at the package's own folder. */
    private static final Pattern DEPENDENCY = Pattern.compile(
            ".*(?:(?:node_modules|site-packages|dist-packages|\\.cargo/\\w+/\\w+|^/rustc)/|(?:^|/)(?=[^/]+@v\\d))(.*)");

    /** Under -trimpath, a file of Go's standard library has no root at all. */
    private static final Pattern GO_LIBRARY =
            Pattern.compile("(|.*/src/)((?:" + LibraryCode.GO_PACKAGES + ")/.*\\.(?:go|s))");

    private final Set<String> goRoots;

    /** @param inTree whether a path of the source tree ends in a relative path */
    InstalledFiles(Collection<String> files, Predicate<String> inTree) {
        // A project has folders such as internal and log too, but then it has all of their files.
        goRoots = files.stream()
                .map(GO_LIBRARY::matcher)
                .filter(file -> file.matches() && !file.group(2).matches("(?:internal|vendor)/.*"))
                .filter(file -> !inTree.test(file.group(2)))
                .map(file -> file.group(1))
                .collect(Collectors.toSet());
    }

    /** How many trailing segments a path of the tree must share with a file, to be that file. */
    int leastShared(String file) {
        Matcher go = GO_LIBRARY.matcher(file);
        if (go.matches() && goRoots.contains(go.group(1))) {
            return Integer.MAX_VALUE;
        }
        Matcher dependency = DEPENDENCY.matcher(file.replace('\\', '/'));
        if (dependency.matches()) {
            return PathMatcher.steps(dependency.group(1)).size();
        }
        return SYSTEM.matcher(file).lookingAt() ? 2 : 1;
    }
}
