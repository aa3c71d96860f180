package dev.tripcount.web;

import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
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

    /** A weight under a heading that names its unit. A time or a size still gets one that suits it. */
    public static String cost(@Nullable Number value, String unit) {
        if (value == null || value.doubleValue() == 0 || !Scale.adapts(unit)) {
            return number(value);
        }
        return Scale.of(unit, value.doubleValue()).amount(value.doubleValue());
    }

    public static String signedCost(Number value, String unit) {
        return value.doubleValue() < 0 ? cost(value, unit).replace('-', '−') : "+" + cost(value, unit);
    }

    /** What a heading calls the values that {@link #cost} gives. */
    public static String quantity(String unit) {
        if (!Scale.adapts(unit)) {
            return unit;
        }
        return Scale.of(unit, 0).unit().equals("bytes") ? "size" : "time";
    }

    /** What must follow a value that {@link #cost} gives. */
    public static String unitAfter(String unit) {
        return Scale.adapts(unit) ? "" : unit;
    }

    /** A weight in full, with its unit. */
    public static String exact(Number value, String unit) {
        return cost(value, unit) + (Scale.adapts(unit) && value.doubleValue() != 0 ? "" : " " + unit);
    }

    /** A weight for a headline, such as 2.88 s, 1.5 GiB or 1.25 million instructions. */
    public static String amount(Number value, String unit) {
        double size = value.doubleValue();
        return Scale.adapts(unit) || size < 1e6
                ? exact(value, unit)
                : Scale.fitting(size, 1e6, 1000, "million", "billion", "trillion", "quadrillion", "quintillion")
                                .amount(size)
                        + " " + unit;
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
        return exact(size, "bytes");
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
