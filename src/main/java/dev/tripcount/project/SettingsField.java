package dev.tripcount.project;

import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Problem;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One field of the settings page, named by its path in the settings' JSON. */
public record SettingsField(String path, Kind kind, String label, String help) {

    public enum Kind {
        TEXT(""),
        /** Stored as a fraction. */
        PERCENT("a percentage, such as 5%"),
        COUNT("a whole number, such as 100"),
        NUMBER("a number, such as 2.5");

        private final String example;

        Kind(String example) {
            this.example = example;
        }
    }

    private static final Pattern NUMBER =
            Pattern.compile("-?(?:\\d{1,3}(?:,\\d{3}){1,5}|\\d{0,18})(?:\\.\\d{1,18})?(?:[eE]-?\\d{1,2})?");
    private static final Pattern NUMBER_IN_TEXT = Pattern.compile("\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:E-?\\d+)?");

    public String valueIn(JsonNode settings) {
        JsonNode value = settings.at("/" + path.replace('.', '/'));
        if (value.isArray()) {
            return value.valueStream().map(JsonNode::asString).collect(Collectors.joining(", "));
        }
        return value.isNumber() ? format(value.decimalValue()) : value.asString("");
    }

    private String format(BigDecimal value) {
        return kind == Kind.PERCENT
                ? value.movePointRight(2).stripTrailingZeros().toPlainString() + "%"
                : value.stripTrailingZeros().toPlainString();
    }

    /** Adds what was typed to some changes. Nothing restores the default. */
    void put(ObjectNode changes, String typed) {
        int dot = path.lastIndexOf('.');
        ObjectNode parent = dot < 0
                ? changes
                : changes.withObject("/" + path.substring(0, dot).replace('.', '/'));
        String text = typed.strip();
        parent.put(
                path.substring(dot + 1),
                text.isEmpty() ? null : kind == Kind.TEXT ? text : number(text).toPlainString());
    }

    private BigDecimal number(String text) {
        String digits = kind == Kind.PERCENT ? text.replaceFirst("\\h*%$", "") : text;
        if (NUMBER.matcher(digits).matches() && digits.matches("-?\\.?\\d.*")) {
            BigDecimal value = new BigDecimal(digits.replace(",", "")).stripTrailingZeros();
            if (kind != Kind.COUNT || value.scale() <= 0) {
                return kind == Kind.PERCENT ? value.movePointLeft(2) : value;
            }
        }
        throw Problem.badRequest(path + " must be " + kind.example + ", not " + Words.quoted(text) + ".");
    }

    /** Rewords a refusal that starts with the setting's name, in the page's terms. */
    String reword(String refusal, String group) {
        if (refusal.startsWith("The setting")) {
            return Words.quoted(label) + " under " + group + " is too large.";
        }
        String rest = refusal.substring(refusal.indexOf(' '));
        if (kind == Kind.PERCENT && !refusal.contains(kind.example)) {
            rest = NUMBER_IN_TEXT
                    .matcher(rest)
                    .replaceAll(number -> format(new BigDecimal(number.group().replace(",", ""))));
        }
        return Words.quoted(label) + " under " + group + rest;
    }
}
