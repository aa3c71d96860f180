package dev.tripcount.web;

import dev.tripcount.profile.text.MetricNames;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.ShortNames;
import dev.tripcount.profile.text.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** How values look on a page. Templates know it as {@code show}. */
public final class Show {
    private static final String UNKNOWN_VALUE = "–";

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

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
            return metric(unit);
        }
        return Scale.of(unit, 0).unit().equals("bytes") ? "size" : "time";
    }

    /** What must follow a value that {@link #cost} gives. */
    public static String unitAfter(String unit) {
        return Scale.adapts(unit) ? "" : metric(unit);
    }

    /** A weight in full, with its unit. */
    public static String exact(Number value, String unit) {
        String words = value.doubleValue() == 1
                ? metric(unit).replaceFirst("(?<=object|statement|sample|event)s$", "")
                : metric(unit);
        return cost(value, unit) + (Scale.adapts(unit) && value.doubleValue() != 0 ? "" : " " + words);
    }

    /** A weight for a headline, such as 2.88 s, 1.5 GiB or 1.25 million instructions. */
    public static String amount(Number value, String unit) {
        double size = value.doubleValue();
        return Scale.adapts(unit) || size < 1e6
                ? exact(value, unit)
                : Scale.fitting(size, 1e6, 1000, "million", "billion", "trillion", "quadrillion", "quintillion")
                                .amount(size)
                        + " " + metric(unit);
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

    /** Give the whole as its title. */
    public static String name(String name) {
        return ShortNames.of(name);
    }

    public static String path(String path) {
        return Words.shortened(path, 160);
    }

    /** A sentence, with its names short. */
    public static String prose(String sentence) {
        return ShortNames.withoutPackages(sentence);
    }

    public static String metric(String name) {
        return MetricNames.inWords(name);
    }

    public static String word(Enum<?> constant) {
        return Words.id(constant).replace('_', ' ');
    }

    public String json(Object value) {
        return json.writeValueAsString(value);
    }
}
