package dev.tripcount.diff;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.location.SourceLine;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Normalises a function's name and file by removing the parts that are generated anew for each build or run. This is
 * the part of {@link Identity} that needs no other function to compare with.
 */
public final class NormalForm {
    /** @param markers substrings for a fast pre-check: a name with none of them has nothing to remove */
    private record Rule(List<String> markers, Pattern generated) {
        static Rule of(List<String> markers, String... patterns) {
            return new Rule(markers, Pattern.compile(String.join("|", patterns)));
        }

        String apply(String name) {
            for (String marker : markers) {
                if (name.contains(marker)) {
                    return generated.matcher(name).replaceAll("");
                }
            }
            return name;
        }
    }

    private static final List<Rule> RULES = List.of(
            Rule.of(
                    List.of(".llvm.", ".isra.", ".part.", ".constprop.", ".lto_priv.", ".__uniq.", ".cold"),
                    "\\.(?:llvm|isra|part|constprop|lto_priv|__uniq|cold)\\.[0-9A-F]+",
                    "\\.cold$"),
            // Java: Type$$Lambda$12/0x0000000800c03000 or .1234567, and LambdaForm$DMH/s21ef14da.
            Rule.of(
                    List.of("Lambda", "0x"),
                    "(?<=\\$\\$Lambda)(?:\\$[0-9a-f]+)?(?:[+/._]0x[0-9a-f]+)?(?:[/.]\\d+)?",
                    "(?<=LambdaForm\\$[A-Z]{2,3})(?:[+/.](?:0x|s)?[0-9a-f]{6,}){1,50}",
                    "(?<=[\\w$])[+/]0x[0-9a-f]{12,16}(?:\\.\\d+)?(?=\\.)"),
            Rule.of(
                    List.of("Proxy", "Mock", "ByteBuddy", "ccessor", "$auxiliary", "$original", "$$"),
                    "(?<=\\$(?:MockitoMock|ByteBuddy|HibernateProxy|auxiliary|accessor|original))\\$[0-9A-Za-z]{5,}",
                    "(?<=CGLIB|ByGuice)\\$\\$[0-9a-f]+\\b",
                    "(?<=\\$Proxy|jdk[./]proxy|Generated(?:Method|Constructor)Accessor)\\d+",
                    "(?<=_\\$\\$_jvst)[0-9a-f]+_[0-9a-f]+"),
            // Rust: a function's hash, readable and mangled, and a crate's in a readable v0 name.
            Rule.of(
                    List.of("::h", "17h", "]::"),
                    "::h[0-9a-f]{16}\\b",
                    "17h[0-9a-f]{16}(?=E)",
                    "(?<=\\w)\\[[0-9a-f]{12,16}](?=::)"));

    /** Crate hashes, impl block numbers, and back-references, which are offsets and so change with both. */
    private static final Pattern RUST_V0 = Pattern.compile(
            "(?<=C)s[0-9A-Za-z]{8,11}_(?=\\d)|(?<=N[a-z][MX])s[0-9A-Za-z]{0,2}_|(?<=B)[0-9A-Za-z]{1,2}(?=_)");

    /** A py-spy frame: a name, then a file and the line that was running. */
    private static final Pattern PYTHON_FRAME = Pattern.compile("(.+?) \\(([^()]+\\.py[xw]?|<[^()]+>):\\d+\\)");

    /** A rustc codegen unit, which is not a source file. An incremental build names its units by a hash alone. */
    private static final Pattern CODEGEN_UNIT = Pattern.compile(".*-cgu\\.\\d+.*|(?=.*\\d)[0-9a-z]{13,25}");

    private static final Pattern CARGO_HASH = Pattern.compile("-[0-9a-f]{16}(?=\\.|$)");

    private NormalForm() {}

    public static String of(String name) {
        Matcher frame = pythonFrame(name);
        if (frame != null) {
            return frame.group(1) + " (" + frame.group(2) + ")";
        }
        String form = name;
        for (Rule rule : RULES) {
            form = rule.apply(form);
        }
        return isRustV0(form) ? RUST_V0.matcher(form).replaceAll("") : form;
    }

    /**
     * Keeps a file's name but not its folder, which differs from one build machine to the next. The result is the
     * function's key unless another folder has a same-named function; {@link Comparison.Side#key} handles that case
     * too.
     */
    public static String of(FunctionCounts function) {
        Symbol symbol = function.symbol();
        if (function.key().equals(symbol.rawName())) {
            return withoutFile(symbol.rawName());
        }
        return inFile(of(symbol.rawName()), SourceLine.fileName(path(function)), symbol.variant());
    }

    private static String withoutFile(String name) {
        Matcher frame = pythonFrame(name);
        return frame == null ? of(name) : frame.group(1) + "@" + SourceLine.fileName(frame.group(2));
    }

    private static String inFile(String name, String file, @Nullable String variant) {
        boolean rust = isRustV0(name) || name.startsWith("_ZN") || name.startsWith("__ZN");
        if ((rust || file.contains("-cgu.")) && CODEGEN_UNIT.matcher(file).matches()) {
            return variant == null ? name : new KeyParts(name, "", variant).key();
        }
        return new KeyParts(
                        name,
                        file.indexOf('-') < 0 ? file : CARGO_HASH.matcher(file).replaceAll(""),
                        variant)
                .key();
    }

    /** The function's source file, or else its binary; empty if its key has neither. */
    static String path(FunctionCounts function) {
        Symbol symbol = function.symbol();
        if (function.key().equals(symbol.rawName())) {
            Matcher frame = pythonFrame(symbol.rawName());
            return frame == null ? "" : frame.group(2);
        }
        return requireNonNullElse(symbol.file(), requireNonNullElse(symbol.object(), ""));
    }

    /** Whether the name stands for one line of a function. */
    static boolean isLine(String name) {
        return pythonFrame(name) != null;
    }

    private static boolean isRustV0(String name) {
        return name.startsWith("_RN") || name.startsWith("_RI") || name.startsWith("__RN") || name.startsWith("__RI");
    }

    private static @Nullable Matcher pythonFrame(String name) {
        if (!name.endsWith(")") || name.length() < 2 || !Character.isDigit(name.charAt(name.length() - 2))) {
            return null;
        }
        Matcher frame = PYTHON_FRAME.matcher(name);
        return frame.matches() ? frame : null;
    }
}
