package dev.tripcount.web;

import dev.tripcount.format.Limits;
import dev.tripcount.profile.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** How values look on a page. Templates know it as {@code show}. */
public final class Show {
    public static final String UNKNOWN_VALUE = "–";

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

    /** A short form for headlines, such as 1.25 M. */
    public static String compact(Number value) {
        double size = value.doubleValue();
        List<String> prefixes = List.of("M", "G", "T", "P", "E");
        int step = size < 1e6 ? -1 : Math.min((int) (Math.log10(size) / 3) - 2, prefixes.size() - 1);
        return step < 0 ? number(value) : Words.number(size / Math.pow(1000, step + 2)) + " " + prefixes.get(step);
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

    public static String bytes(long size) {
        return size < 1024 || size >= Limits.MIB ? Limits.describe(size) : Words.number(size / 1024.0) + " KiB";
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
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public String json(Object value) {
        return json.writeValueAsString(value);
    }
}
