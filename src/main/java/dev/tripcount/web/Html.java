package dev.tripcount.web;

import org.jspecify.annotations.Nullable;
import org.unbescape.html.HtmlEscape;

/** Writes markup where a template would be too slow. Every text and value is escaped; tags and names are the caller's own. */
public final class Html {
    private final StringBuilder out = new StringBuilder();

    /** @param attributes names and values in turn; a null value is left out */
    public Html open(String tag, @Nullable Object... attributes) {
        out.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            Object value = attributes[i + 1];
            if (value != null) {
                out.append(' ').append(attributes[i]).append("=\"");
                text(value.toString()).out.append('"');
            }
        }
        out.append('>');
        return this;
    }

    public Html close(String tag) {
        out.append("</").append(tag).append('>');
        return this;
    }

    public Html text(String text) {
        out.append(HtmlEscape.escapeHtml4Xml(text));
        return this;
    }

    public Html element(String tag, String text, @Nullable Object... attributes) {
        return open(tag, attributes).text(text).close(tag);
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
