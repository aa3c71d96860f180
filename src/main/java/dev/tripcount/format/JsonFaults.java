package dev.tripcount.format;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.Deque;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;

/** Words a fault in a JSON file for the person who sent it. */
final class JsonFaults {
    private JsonFaults() {}

    /** @param atEnd whether the parser had asked for more than there is */
    static ProfileException explain(JacksonException failure, boolean atEnd) {
        if (failure instanceof StreamConstraintsException) {
            return failure.getOriginalMessage().contains("nesting")
                    ? new LimitException("The JSON is nested too deeply", "nesting")
                    : new LimitException("A name or value in the JSON is too long", "name-length");
        }
        if (failure.getCause() instanceof CharacterCodingException) {
            return new ProfileException(
                    "The JSON holds bytes that are not UTF-8, or is truncated inside a character. Save it as UTF-8.",
                    failure);
        }
        TokenStreamLocation at = failure.getLocation();
        String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        String cause = String.valueOf(failure.getOriginalMessage());
        return new ProfileException(
                atEnd
                        ? "The file is truncated: its JSON ends early" + place + ". Write or copy it again."
                        : "The JSON is broken" + place + ": " + Words.shortened(cause, 200)
                                + ". Fix it, or write the file again.",
                failure);
    }

    /** Names the line and the field of the value at a parser's cursor. */
    static ProfileException atCursor(JsonParser parser, String fault) {
        Deque<String> path = new ArrayDeque<>();
        for (TokenStreamContext at = parser.streamReadContext(); at != null; at = at.getParent()) {
            if (at.inArray() && at.hasCurrentIndex()) {
                path.addFirst(String.valueOf(at.getCurrentIndex()));
            } else if (at.currentName() != null) {
                path.addFirst(Words.shortened(at.currentName(), 100));
            }
        }
        String field = path.isEmpty() ? "the top-level value" : Words.shortened(String.join(" > ", path), 400);
        return new ProfileException(
                "At line " + parser.currentTokenLocation().getLineNr() + ", " + field + " " + fault + ".");
    }
}
