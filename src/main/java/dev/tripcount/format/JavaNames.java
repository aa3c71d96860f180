package dev.tripcount.format;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells JVM names as Java source does, so that a method is {@code pkg.Type.method(int,java.lang.String[])} in every format. */
public final class JavaNames {
    private static final Pattern TYPE = Pattern.compile("(\\[{0,255})(?:([BCDFIJSZ])|L([^;]*);)");
    private static final Map<String, String> PRIMITIVES = Map.of(
            "B", "byte", "C", "char", "D", "double", "F", "float", "I", "int", "J", "long", "S", "short", "Z",
            "boolean");

    private JavaNames() {}

    /** From a name such as {@code [Ljava.lang.String;}. Any but an array's stays as it is. */
    public static String type(String name) {
        Matcher array = TYPE.matcher(name);
        return name.startsWith("[") && array.matches() ? spelt(array) : name;
    }

    /** From a method descriptor, with the brackets. */
    public static String parameters(String descriptor) {
        return TYPE.matcher(descriptor.substring(0, Math.max(0, descriptor.indexOf(')'))))
                .results()
                .map(JavaNames::spelt)
                .collect(Collectors.joining(",", "(", ")"));
    }

    private static String spelt(MatchResult type) {
        return (type.group(2) == null ? type.group(3).replace('/', '.') : PRIMITIVES.get(type.group(2)))
                + "[]".repeat(type.group(1).length());
    }
}
