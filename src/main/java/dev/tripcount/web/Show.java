package dev.tripcount.web;

import dev.tripcount.profile.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** How values look on a page. Templates know it as {@code show}. */
public final class Show {
    private static final String UNKNOWN_VALUE = "–";

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private static final Pattern JAVA_PACKAGE = Pattern.compile("(?<![\\w./])(?:[a-z][a-z0-9_]*\\.){2,20}(?=[A-Z])");

    private final JsonMapper json;

    Show(JsonMapper json) {
        this.json = json;
    }

    public static String number(@Nullable Number value) {
        if (value == null) {
            return UNKNOWN_VALUE;
        }
        return value instanceof Double ? Words.number(value.doubleValue()) : Words.count(value.longValue());
    }

    public static String signed(Number value) {
        return value.doubleValue() < 0 ? number(value).replace('-', '−') : "+" + number(value);
    }

    /** A short form, such as 1.25 million. */
    private static String compact(Number value) {
        return value.doubleValue() < 1e6
                ? number(value)
                : scaled(
                        value.doubleValue() / 1e6,
                        1000,
                        "million",
                        "billion",
                        "trillion",
                        "quadrillion",
                        "quintillion");
    }

    /** A weight for a headline, such as 2.88 s, 1.5 GiB or 1.25 million instructions. */
    public static String amount(Number value, String unit) {
        return switch (unit) {
            case "nanoseconds" -> scaled(value.doubleValue(), 1000, "ns", "µs", "ms", "s");
            case "bytes" -> bytes(value);
            default -> compact(value) + " " + unit;
        };
    }

    private static String scaled(double value, int step, String... units) {
        int unit = 0;
        double shown = value;
        for (; shown >= step && unit < units.length - 1; unit++) {
            shown /= step;
        }
        return Words.number(shown) + " " + units[unit];
    }

    public static String percent(@Nullable Number fraction) {
        return fraction == null ? UNKNOWN_VALUE : Words.percent(fraction.doubleValue());
    }

    public static String signedPercent(@Nullable Number fraction) {
        return fraction == null ? UNKNOWN_VALUE : Words.signedPercent(fraction.doubleValue());
    }

    public static String counted(Number count, String noun) {
        return Words.count(count.longValue(), noun);
    }

    public static String bytes(Number size) {
        return scaled(size.doubleValue(), 1024, "bytes", "KiB", "MiB", "GiB", "TiB");
    }

    public static String time(@Nullable Instant time) {
        return time == null ? UNKNOWN_VALUE : TIME.format(time);
    }

    /** A long name loses its Java packages first, and then its middle. */
    public static String name(String name) {
        return Words.shortened(
                name.length() > 80 && name.length() < 2_000
                        ? JAVA_PACKAGE.matcher(name).replaceAll("")
                        : name,
                160);
    }

    public static String word(Enum<?> constant) {
        return Words.id(constant).replace('_', ' ');
    }

    public String json(Object value) {
        return json.writeValueAsString(value);
    }
}
