package dev.tripcount.format;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.text.Words;
import java.io.Closeable;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** A streaming view of a JSON file for readers, whose errors name the line and the field. */
public final class JsonInput implements Closeable {
    /** Stands for a negative count, or one of 2^63 and above. */
    private static final long OUT_OF_RANGE = -2;

    /** A source map's mappings are one string. */
    private static final int LONGEST_STRING = 16 << 20;

    private static final int LONGEST_ARRAY = 1 << 20;

    private static final BigDecimal LARGEST_COUNT = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final JsonFactory PLAIN = new JsonFactory();

    private final JsonParser parser;

    public JsonInput(Reader text, Limits limits) {
        StreamReadConstraints constraints = StreamReadConstraints.builder()
                .maxNestingDepth(limits.nesting())
                .maxNameLength(4 * limits.nameLength())
                .maxStringLength(Math.max(4 * limits.nameLength(), LONGEST_STRING))
                .build();
        parser = JsonFactory.builder()
                .streamReadConstraints(constraints)
                // Python writes NaN and Infinity, in fields that are derived and so not needed.
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                // Most names are keys that occur once, and Jackson's table of names would keep them all.
                .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .build()
                .createParser(ObjectReadContext.empty(), text);
    }

    /** Moves to the next top-level value, if there is one. */
    public boolean nextDocument() {
        return parser.nextToken() != null;
    }

    /** The {@link #fields} of a format of one document. Only reading to the end shows that the packing is whole, too. */
    public void document(Consumer<String> field) {
        nextDocument();
        fields(field);
        if (nextDocument()) {
            throw broken("follows the end of the profile. Send each profile as a file of its own");
        }
    }

    public boolean isNull() {
        return parser.currentToken() == JsonToken.VALUE_NULL;
    }

    /** Whether the value at the cursor is true, or 1. Any other is skipped. */
    public boolean isSet() {
        skip();
        return parser.currentToken() == JsonToken.VALUE_TRUE
                || (parser.currentToken() == JsonToken.VALUE_NUMBER_INT && whole() == 1);
    }

    public boolean isObject() {
        return parser.currentToken() == JsonToken.START_OBJECT;
    }

    public boolean isArray() {
        return parser.currentToken() == JsonToken.START_ARRAY;
    }

    /** Begins the object at the cursor; false for null. */
    public boolean object() {
        return begins(JsonToken.START_OBJECT, "an object");
    }

    /** Begins the array at the cursor; false for null. */
    public boolean array() {
        return begins(JsonToken.START_ARRAY, "an array");
    }

    private boolean begins(JsonToken start, String expected) {
        if (parser.currentToken() != start && !isNull()) {
            throw unexpected(expected);
        }
        return !isNull();
    }

    /** Calls back with each field's name, and the cursor on its value, which the callback must read or skip. */
    public void fields(Consumer<String> field) {
        if (object()) {
            for (String name = nextField(); name != null; name = nextField()) {
                field.accept(name);
            }
        }
    }

    /** Calls back with the cursor on each element, which the callback must read or skip. */
    public void elements(Runnable element) {
        if (array()) {
            while (nextElement()) {
                element.run();
            }
        }
    }

    /** Reads one field of the object at the cursor, and skips the rest. */
    public void field(String wanted, Runnable value) {
        fields(name -> (name.equals(wanted) ? value : (Runnable) this::skip).run());
    }

    /** Moves to the value of the next field, and gives its name; null at the end of the object. */
    public @Nullable String nextField() {
        String name = parser.nextName();
        if (name != null) {
            parser.nextToken();
        }
        return name;
    }

    /** A field's name, in the form in which the parser can match it without making a string. */
    public static final class Name {
        private final SerializedString text;

        public Name(String text) {
            this.text = new SerializedString(text);
        }
    }

    /** As {@link #nextField()}, but quicker if the field has the likely name. */
    public @Nullable String nextField(Name likely) {
        if (!parser.nextName(likely.text) && parser.currentToken() != JsonToken.PROPERTY_NAME) {
            return null;
        }
        String name = parser.currentName();
        parser.nextToken();
        return name;
    }

    /** Moves to the next element; false at the end of the array. */
    public boolean nextElement() {
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    /** A whole number that may be negative, such as an id. One beyond 64 bits comes out negative. */
    public long whole() {
        boolean fits = parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        return fits ? parser.getLongValue() : rawCount();
    }

    public double real() {
        if (!parser.currentToken().isNumeric() || !Double.isFinite(parser.getDoubleValue())) {
            throw unexpected("a number");
        }
        return parser.getDoubleValue();
    }

    /** A line number or the like; 0 if it is unknown or absurd. */
    public int small() {
        return Symbol.plausibleLine(whole());
    }

    /** An array of whole numbers. */
    public long[] numbers(int fewest) {
        long[] numbers = new long[Math.max(fewest, 4)];
        int size = 0;
        for (boolean open = array(); open && nextElement(); size++) {
            if (size == numbers.length) {
                if (size >= LONGEST_ARRAY) {
                    throw broken("is in an array longer than the limit of " + Words.count(LONGEST_ARRAY, "number"));
                }
                numbers = Arrays.copyOf(numbers, size * 2);
            }
            numbers[size] = whole();
        }
        if (size < fewest) {
            throw broken("has " + size + " numbers, where " + fewest + " were expected");
        }
        return size == numbers.length ? numbers : Arrays.copyOf(numbers, size);
    }

    /** A count, or unknown with a warning if it is negative or wrapped. Some producers clamp a wrapped one to 2^63 − 1. */
    public long countOrLeaveOut(ReadContext context) {
        long count = rawCount();
        return count == OUT_OF_RANGE || count == Long.MAX_VALUE
                ? context.leaveOut(parser.getString() + " at line "
                        + parser.currentTokenLocation().getLineNr())
                : count;
    }

    public void skip() {
        parser.skipChildren();
    }

    public String string() {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            throw unexpected("a string");
        }
        return parser.getString();
    }

    /** A whole number that is not negative, however it is spelt; unknown for null. */
    public long count() {
        long count = rawCount();
        if (count == OUT_OF_RANGE) {
            throw broken("is " + parser.getString() + ", but a count must be from 0 to 2^63 - 1."
                    + " A negative or wrapped count means that the counter overflowed; use null for an unknown one");
        }
        return count;
    }

    private long rawCount() {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            long count = parser.getLongValue();
            return count < 0 ? OUT_OF_RANGE : count;
        }
        if (isNull()) {
            return UNKNOWN;
        }
        if (!token.isNumeric() || parser.isNaN()) {
            throw unexpected("a whole number");
        }
        BigDecimal value = parser.getDecimalValue();
        if (value.signum() < 0 || value.compareTo(LARGEST_COUNT) > 0) {
            return OUT_OF_RANGE;
        }
        if (value.stripTrailingZeros().scale() > 0) {
            throw unexpected("a whole number");
        }
        return value.longValue();
    }

    /** A number, Boolean or string; null for anything else, which is skipped. */
    public @Nullable Object scalar() {
        return switch (parser.currentToken()) {
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getValueAsDouble();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_STRING -> parser.getString();
            default -> {
                skip();
                yield null;
            }
        };
    }

    /** The value at the cursor as compact JSON, with numbers spelt as they were. */
    public String copy(int longest) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = PLAIN.createGenerator(ObjectWriteContext.empty(), text)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                if (token.isNumeric() && !parser.isNaN()) {
                    out.writeNumber(parser.getString());
                } else {
                    out.copyCurrentEvent(parser);
                }
                depth += (token.isStructStart() ? 1 : 0) - (token.isStructEnd() ? 1 : 0);
                if (text.getBuffer().length() > longest) {
                    throw broken("makes its object longer than the limit of " + Limits.describe(longest));
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return text.toString();
    }

    public ProfileException unexpected(String expected) {
        String found = switch (parser.currentToken()) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "the text " + Words.quoted(parser.getString());
            default -> parser.getString();
        };
        return broken("must be " + expected + ", but is " + found);
    }

    /** An error about the value at the cursor. */
    public ProfileException broken(String fault) {
        return JsonFaults.atCursor(parser, fault);
    }

    @Override
    public void close() {
        parser.close();
    }
}
