import java.util.Random;

/** Escapes text for XML, in which few characters need it. */
public class Main {
    private final char[] out = new char[200_000];
    private int size;

    private void escape(char c) {
        if (c > '>' && c < 127) {
            out[size++] = c;
            return;
        }
        switch (c) {
            case '&' -> write("&amp;");
            case '<' -> write("&lt;");
            case '>' -> write("&gt;");
            case '"' -> write("&quot;");
            case '\'' -> write("&apos;");
            case '\t' -> write("&#9;");
            case '\n' -> write("&#10;");
            case '\r' -> write("&#13;");
            case 0xA0 -> write("&nbsp;");
            case 0xA9 -> write("&copy;");
            case 0xAE -> write("&reg;");
            case 0x2013 -> write("&ndash;");
            case 0x2014 -> write("&mdash;");
            case 0x20AC -> write("&euro;");
            default -> {
                if (c < ' ' || c == 0xFFFE || c == 0xFFFF) {
                    throw new IllegalArgumentException("XML cannot hold the character " + (int) c + " at " + size);
                } else if (c > 126) {
                    write("&#x" + Integer.toHexString(c) + ";");
                } else {
                    out[size++] = c;
                }
            }
        }
    }

    private void write(String entity) {
        entity.getChars(0, entity.length(), out, size);
        size += entity.length();
    }

    private int escapeAll(char[] text) {
        size = 0;
        for (char c : text) {
            escape(c);
        }
        return out[size / 2] + size;
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        char[] text = new char[20_000];
        for (int i = 0; i < text.length; i++) {
            text[i] = i % 200 == 0 ? '&' : i % 50 == 0 ? ' ' : (char) ('a' + random.nextInt(26));
        }
        Main escaper = new Main();
        long sum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            sum += escaper.escapeAll(text);
        }
        System.out.println(sum);
    }
}
