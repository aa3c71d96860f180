package dev.tripcount.diff;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Symbol;
import java.util.List;
import java.util.regex.Pattern;

/** A function's name without what a compiler makes up afresh for each build. It serves only to match runs. */
public final class NormalForm {
    private static final List<String> MARKERS = List.of(
            ".llvm.",
            ".isra.",
            ".part.",
            ".constprop.",
            ".lto_priv.",
            ".__uniq.",
            ".cold",
            "Lambda",
            "::h",
            "17h",
            "0x");

    private static final Pattern GENERATED = Pattern.compile(String.join(
            "|",
            "\\.(?:llvm|isra|part|constprop|lto_priv|__uniq|cold)\\.[0-9A-F]+",
            "\\.cold$",
            // Java: Type$$Lambda$12/0x0000000800c03000 or .1234567, and LambdaForm$DMH/s21ef14da.
            "(?<=\\$\\$Lambda)(?:\\$[0-9a-f]+)?(?:[+/._]0x[0-9a-f]+)?(?:[/.]\\d+)?",
            "(?<=LambdaForm\\$[A-Z]{2,3})(?:[+/.](?:0x|s)?[0-9a-f]{6,})+",
            "(?<=[\\w$])[+/]0x[0-9a-f]{12,16}(?:\\.\\d+)?(?=\\.)",
            // Rust's hash, readable and mangled.
            "::h[0-9a-f]{16}\\b",
            "17h[0-9a-f]{16}(?=E)"));

    private NormalForm() {}

    public static String of(String name) {
        for (String marker : MARKERS) {
            if (name.contains(marker)) {
                return GENERATED.matcher(name).replaceAll("");
            }
        }
        return name;
    }

    /** Keeps a file's name but not its folder, which differs from one build machine to the next. */
    public static String of(FunctionCounts function) {
        Symbol symbol = function.symbol();
        String name = of(symbol.rawName());
        if (function.key().equals(symbol.rawName())) {
            return name;
        }
        String path = requireNonNullElse(symbol.file(), requireNonNullElse(symbol.object(), ""));
        String file = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return name + "@" + file + (symbol.variant() == null ? "" : "#" + symbol.variant());
    }

    public static String ofTarget(Profile profile, String target) {
        FunctionCounts function = target.indexOf('@') < 0 ? null : profile.function(target);
        return function == null ? of(target) : of(function);
    }
}
