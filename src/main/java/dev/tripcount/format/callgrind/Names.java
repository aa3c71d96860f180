package dev.tripcount.format.callgrind;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.text.Words;
import java.util.HashMap;
import java.util.Map;

/** One of the tables of compressed names: {@code (7) name} defines an id, and {@code (7)} uses it. */
final class Names {
    private final Map<String, String> byId = new HashMap<>();
    private final Lines lines;
    private final ReadContext context;

    Names(Lines lines, ReadContext context) {
        this.lines = lines;
        this.context = context;
    }

    String resolve(String spelt) {
        String text = spelt.strip();
        int close = text.indexOf(')');
        // "(below main)" is a plain name.
        if (!text.startsWith("(") || close < 2 || !Character.isDigit(text.charAt(1))) {
            return text;
        }
        String id = text.substring(0, close + 1);
        if (text.length() > id.length()) {
            byId.put(id, context.detail(text.substring(id.length()).strip()));
        }
        String name = byId.get(id);
        if (name == null) {
            throw lines.broken("the name " + Words.quoted(id) + " is used before it is defined");
        }
        return name;
    }
}
