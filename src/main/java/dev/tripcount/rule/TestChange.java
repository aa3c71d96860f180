package dev.tripcount.rule;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One test's cost in the base and the head, for each unit of work.
 *
 * @param noise how far it varies by itself; null if that is unknown
 */
public record TestChange(
        String name, double before, double after, @Nullable Double noise) {
    private static final Pattern PACKAGE = Pattern.compile("^(?:[a-z]\\w*+\\.){1,50}+(?=[A-Z])");

    public static String withoutPackage(String test) {
        return PACKAGE.matcher(test).replaceFirst("");
    }

    public String title() {
        return withoutPackage(name);
    }

    double added() {
        return after - before;
    }

    boolean isNotable() {
        return Math.abs(added()) > TestEvidence.NOTABLE * before;
    }
}
