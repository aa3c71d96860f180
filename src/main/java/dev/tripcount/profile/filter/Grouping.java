package dev.tripcount.profile.filter;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.location.SourceLine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a row or a frame stands for. */
public enum Grouping {
    FUNCTION,
    FILE,
    PACKAGE,
    LIBRARY;

    private static final Pattern JVM_PACKAGE = Pattern.compile("((?:[a-z_]\\w*+[./]){1,30})[A-Z][\\w$/+]*+\\.");
    private static final Pattern GO_PACKAGE = Pattern.compile("(?:[\\w.@~-]++/){0,30}[\\w%-]++(?=\\.)");
    private static final Pattern NAMESPACE = Pattern.compile("(?:^|[ <&])(\\w++)::");
    private static final Pattern DEPENDENCY = Pattern.compile(
            ".*(?:node_modules/((?:@[^/]+/)?[^/]+)|(?:site|dist)-packages/([^/.]+)|/pkg/mod/([^@]+)@|\\.cargo/registry/src/[^/]+/([^/]+)|/gems/([^/]+))");
    private static final Pattern JDK = Pattern.compile("(?:javax?|jdk|sun|com\\.sun)\\.");

    /** @param own whether it is the project's */
    public String group(Symbol function, Measure measure, boolean own) {
        SourceLine source = SourceLine.of(function, measure);
        String file = source == null ? null : source.file().replace('\\', '/');
        return switch (this) {
            case FUNCTION -> function.key();
            case FILE -> file != null ? file : function.object() != null ? function.object() : "(no file)";
            case PACKAGE -> packageOf(function, file);
            case LIBRARY -> libraryOf(function, file, own);
        };
    }

    private static String packageOf(Symbol function, @Nullable String file) {
        String name = function.name();
        Matcher jvm = JVM_PACKAGE.matcher(name);
        boolean go = file != null && file.endsWith(".go");
        if (!go && jvm.lookingAt()) {
            return jvm.group(1).substring(0, jvm.group(1).length() - 1).replace('/', '.');
        }
        Matcher namespace =
                NAMESPACE.matcher(name.substring(0, name.indexOf('(') < 0 ? name.length() : name.indexOf('(')));
        if (namespace.find()) {
            return namespace.group(1);
        }
        // Without a file, a dot may as well start a compiler's suffix, such as .part.0.
        Matcher dotted = GO_PACKAGE.matcher(name);
        if ((go || (file == null && !name.matches("\\w+\\.(?:part|isra|constprop|cold|llvm|lto_priv)\\b.*")))
                && dotted.lookingAt()) {
            return dotted.group();
        }
        if (file != null) {
            return folderOf(file);
        }
        return function.object() == null ? "(no package)" : SourceLine.fileName(function.object());
    }

    /** Without the place where Python is installed, or the steps back that a build took. */
    private static String folderOf(String file) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : file.replaceFirst("^.*/(?:lib/python[\\d.]+|(?:site|dist)-packages)/", "")
                .split("/", -1)) {
            if (step.equals("..") && !steps.isEmpty()) {
                steps.removeLast();
            } else if (!step.equals(".")) {
                steps.add(step);
            }
        }
        steps.pollLast();
        return steps.isEmpty() ? "(top folder)" : String.join("/", steps);
    }

    private static String libraryOf(Symbol function, @Nullable String file, boolean own) {
        Matcher dependency = DEPENDENCY.matcher(requireNonNullElse(file, ""));
        if (!own && dependency.lookingAt()) {
            return IntStream.rangeClosed(1, dependency.groupCount())
                    .mapToObj(dependency::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
        }
        if (function.object() != null) {
            return SourceLine.fileName(function.object());
        }
        if (own) {
            return "(this project)";
        }
        if ((file == null || !file.endsWith(".go"))
                && JVM_PACKAGE.matcher(function.name()).lookingAt()) {
            String name = packageOf(function, file);
            return JDK.matcher(name + ".").lookingAt()
                    ? "JDK"
                    : name.replaceFirst("^((?:[^.]+\\.){2}[^.]+)\\..*", "$1");
        }
        return "(runtime and standard library)";
    }
}
