package dev.tripcount.profile.location;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.text.Wildcards;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells the functions of runtimes and libraries by their names and files.
 *
 * @param patterns of names or files that are the project's own, or with ! in front, that are not. The last that fits holds
 */
public record LibraryCode(Measure measure, List<String> patterns) {
    /** The top folders of Go's standard library, as alternatives of a regular expression. */
    public static final String GO_PACKAGES =
            "archive|bufio|bytes|cmp|compress|container|context|crypto|database|debug|encoding|errors|fmt|go|hash|html|image"
                    + "|index|internal|io|iter|log|maps|math|mime|net|os|path|reflect|regexp|runtime|slices|sort|strconv|strings"
                    + "|sync|syscall|testing|text|time|unicode|unique|vendor";

    private static final Pattern LIBRARY_NAME = Pattern.compile(String.join(
            "|",
            // The JVM's platforms, and what runs tests, benchmarks and servers.
            "(?:javax?|jakarta|jdk|sun|com[./]sun|kotlinx?|scala|clojure|groovy|junit|worker|io[./]netty)[./]",
            "org[./](?:junit|testng|gradle|openjdk|springframework|eclipse[./]jetty|apache[./](?:maven|catalina|coyote|tomcat))[./]",
            "(?:" + GO_PACKAGES + ")[./]",
            "<?(?:std|core|alloc|__gnu_cxx)::",
            // Rust's traits for any type, or a primitive one; Python's built-in functions.
            "<[^:]{1,40} as (?:std|core|alloc)::|<(?:built-in |method '|function )",
            // What profilers write for the runtime: (garbage collector), [unknown], RegExp: a+.
            "\\((?!anonymous|small calls)|\\[|RegExp: |_start$|__libc_|start_thread$|clone3?$"));
    private static final Pattern LIBRARY_PLACE = Pattern.compile(
            "node:|node_modules/|(?:site|dist)-packages/|/lib/python\\d|<frozen |<built-in>|/usr/(?:local/)?(?:lib|include|go)|^/lib|^\\[(?:kernel|vdso)"
                    + "|/pkg/mod/|@v\\d|/vendor/|\\.cargo/|/rustc/|/gems/|_\\[k]$"
                    // Go's assembly has no package in its names.
                    + "|(?:^|/src/)(?:runtime|internal/bytealg)/\\w+\\.s$");
    /** A C library that is linked statically has no object of its own, and usually no files, so only its names tell it. */
    private static final Pattern C_LIBRARY_NAME = Pattern.compile(
            "(?:__(?:w?mem|str|stp|wcs|rawmem|v?[fs]?n?printf|GI_|cxa_|pthread_)|_(?:IO|dl|int|itoa)_)\\w*"
                    + "|[mc]alloc|realloc|free|mem(?:cpy|move|set|cmp|chr)|str(?:len|n?cmp|n?cpy|r?chr)|v?[fs]?n?printf|qsort");

    private static final Pattern GENERATED = Pattern.compile("\\$\\$Lambda|\\$Proxy|LambdaForm\\$");

    public boolean has(Symbol symbol) {
        return bySetting(symbol).orElseGet(() -> byName(symbol));
    }

    /** Empty if no pattern fits. */
    public Optional<Boolean> bySetting(Symbol symbol) {
        for (int i = patterns.size() - 1; i >= 0; i--) {
            boolean excludes = patterns.get(i).startsWith("!");
            String pattern = patterns.get(i).substring(excludes ? 1 : 0);
            if (Wildcards.matches(pattern, symbol.name())
                    || (symbol.file() != null && Wildcards.matches(pattern, symbol.file()))) {
                return Optional.of(excludes || GENERATED.matcher(symbol.name()).find());
            }
        }
        return Optional.empty();
    }

    public boolean byName(Symbol symbol) {
        // V8 gives its built-in functions no file.
        boolean builtIn = symbol.file() == null && measure.format().equals("cpuprofile");
        return builtIn
                || (symbol.file() == null
                        && symbol.object() != null
                        && C_LIBRARY_NAME.matcher(symbol.name()).matches())
                || LIBRARY_NAME.matcher(symbol.name()).lookingAt()
                || GENERATED.matcher(symbol.name()).find()
                || LIBRARY_PLACE.matcher(symbol.name()).find()
                || LIBRARY_PLACE.matcher(requireNonNullElse(symbol.file(), "")).find()
                || LIBRARY_PLACE
                        .matcher(requireNonNullElse(symbol.object(), ""))
                        .find();
    }
}
