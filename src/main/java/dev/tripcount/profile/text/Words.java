package dev.tripcount.profile.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** How numbers and users' text read inside a sentence. */
public final class Words {
    private static final int LONGEST_QUOTE = 120;

    private Words() {}

    /** How the API spells a constant. */
    public static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** How the API spells a field. */
    public static String snakeCase(String camelCase) {
        return camelCase.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    }

    public static String quoted(String text) {
        return '"' + shortened(text, LONGEST_QUOTE) + '"';
    }

    /** Keeps both ends, since that is where long names differ. */
    public static String shortened(String text, int length) {
        if (text.codePointCount(0, text.length()) <= length) {
            return text;
        }
        int head = text.offsetByCodePoints(0, length / 2);
        int tail = text.offsetByCodePoints(text.length(), -(length - length / 2 - 1));
        return text.substring(0, head) + "…" + text.substring(tail);
    }

    /** Without line breaks, or the codes that steer a terminal. */
    public static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String count(long count, String singular, String plural) {
        return count(count) + " " + (count == 1 ? singular : plural);
    }

    public static String count(long count, String singular) {
        return count(count, singular, singular + "s");
    }

    /** Whole above 100; below that, three significant digits. */
    public static String number(double value) {
        if (Math.abs(value) >= 100) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Never rounds a part to none or to the whole. */
    public static String percent(double fraction) {
        if (fraction > 0 && fraction < 0.0005) {
            return "<0.1%";
        }
        if (fraction < 1 && fraction >= 0.9995) {
            return ">99.9%";
        }
        return String.format(Locale.ROOT, "%,.1f", fraction * 100).replaceFirst("\\.0$", "") + "%";
    }

    /** From ten times on it is a multiple, since nobody reads +4,892%. */
    public static String signedPercent(double fraction) {
        return fraction >= 9 && Double.isFinite(fraction)
                ? "×" + number(fraction + 1)
                : (fraction < 0 ? "−" : "+") + percent(Math.abs(fraction));
    }
}
