package dev.tripcount.format.nativejson;

import dev.tripcount.profile.Header;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A native file's free-form metadata, and the things in it that mean something here. */
public record Metadata(String json, long samplingRate, List<String> warnings) {
    static final Metadata NONE = new Metadata(Header.NO_METADATA, 1, List.of());

    private static final int LONGEST_WARNING = 1_000;
    private static final JsonFactory JSON = new JsonFactory();

    static Metadata of(String json) {
        long rate = 1;
        List<String> warnings = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonToken value = parser.nextToken();
                if (name.equals("sampling_rate") && value != JsonToken.VALUE_NULL) {
                    rate = samplingRate(parser);
                } else if (name.equals("warnings") && value == JsonToken.START_ARRAY) {
                    readWarnings(parser, warnings);
                }
                parser.skipChildren();
            }
        }
        return new Metadata(json, rate, warnings);
    }

    /** The agent's {@code large_methods}: sizes in bytes. Whatever else is under that name is someone's own, and is passed over. */
    public static Map<String, Integer> largeMethods(String json) {
        Map<String, Integer> sizes = new HashMap<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (parser.nextToken() == JsonToken.START_OBJECT && name.equals("large_methods")) {
                    for (String method = parser.nextName(); method != null; method = parser.nextName()) {
                        if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT
                                && parser.getNumberType() == JsonParser.NumberType.INT) {
                            sizes.put(method, parser.getIntValue());
                        }
                        parser.skipChildren();
                    }
                }
                parser.skipChildren();
            }
        }
        return sizes;
    }

    /** The JSON with this sampling rate and these warnings too. It is untouched if it already says all that. */
    String with(long rate, List<String> more) {
        List<String> added = more.stream()
                .map(warning -> Words.shortened(warning, LONGEST_WARNING))
                .filter(warning -> !warnings.contains(warning))
                .toList();
        if (rate == samplingRate && added.isEmpty()) {
            return json;
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            out.writeStartObject();
            copyFields(out, name -> name.equals("warnings") ? added.isEmpty() : !name.equals("sampling_rate"));
            out.writeNumberProperty("sampling_rate", rate);
            if (!added.isEmpty()) {
                out.writeArrayPropertyStart("warnings");
                Stream.concat(warnings.stream(), added.stream()).forEach(out::writeString);
                out.writeEndArray();
            }
            out.writeEndObject();
        }
        return text.toString();
    }

    /** Numbers stay spelt as they were. */
    private void copyFields(JsonGenerator out, Predicate<String> wanted) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (!wanted.test(name)) {
                    parser.nextToken();
                    parser.skipChildren();
                    continue;
                }
                out.writeName(name);
                do {
                    if (parser.nextToken().isNumeric()) {
                        out.writeNumber(parser.getString());
                    } else {
                        out.copyCurrentEvent(parser);
                    }
                } while (parser.streamReadContext().getNestingDepth() > 1);
            }
        }
    }

    private static long samplingRate(JsonParser parser) {
        double rate = parser.getValueAsDouble();
        if (!(rate >= 1 && rate <= Integer.MAX_VALUE) || rate != Math.rint(rate)) {
            throw new ProfileException("metadata > sampling_rate must be a whole number from 1 up, but is "
                    + Words.quoted(parser.getString()) + ". It means that every Nth event was recorded.");
        }
        return (long) rate;
    }

    private static void readWarnings(JsonParser parser, List<String> warnings) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (parser.currentToken() == JsonToken.VALUE_STRING) {
                warnings.add(Words.shortened(parser.getString(), LONGEST_WARNING));
            }
            parser.skipChildren();
        }
    }
}
