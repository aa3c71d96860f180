package dev.tripcount.profile.location;

import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Symbol;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of a source file.
 *
 * @param file as the profile names it
 * @param line from 1; 0 if only the file is known
 */
public record SourceLine(String file, int line) {

    /** A frame of py-spy's: a name, then a file and the line that was running. */
    private static final Pattern PYTHON_FRAME = Pattern.compile(".+? \\(([^()]+\\.py[xw]?)(?::(\\d{1,9}))?\\)");

    /** A JVM's method as JFR is read: its package, then its outermost class. */
    private static final Pattern JVM_METHOD =
            Pattern.compile("((?:[\\p{L}\\d_]++\\.){0,50}[\\p{L}\\d_]++)(?:\\$[^.(]*+)?\\.[^.(]++\\(.*");

    /** Where a function starts, or for py-spy which line a frame ran. Null if the profile does not say. */
    public static @Nullable SourceLine of(Symbol function, Measure measure) {
        if (function.file() != null) {
            return new SourceLine(function.file(), function.line());
        }
        if (measure.format().equals("jfr")) {
            Matcher method = JVM_METHOD.matcher(function.rawName());
            return method.matches() && !function.rawName().contains("$$Lambda")
                    ? new SourceLine(method.group(1).replace('.', '/') + ".java", 0)
                    : null;
        }
        return ofPythonFrame(function.rawName());
    }

    /** Null for any other name. */
    public static @Nullable SourceLine ofPythonFrame(String name) {
        Matcher frame = PYTHON_FRAME.matcher(name);
        return name.endsWith(")") && frame.matches()
                ? new SourceLine(frame.group(1), frame.group(2) == null ? 0 : Integer.parseInt(frame.group(2)))
                : null;
    }

    public static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    /** Such as {@code Lexer.java:422}. */
    public String label() {
        return fileName(file) + (line == 0 ? "" : ":" + line);
    }
}
