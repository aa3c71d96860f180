package dev.tripcount.profile.text;

import java.util.regex.Pattern;

/** The one short form of a function's name: without its package, and if it is still long, its types. */
public final class ShortNames {

    private static final int ROOMY = 60;
    private static final int LONGEST = 120;
    private static final int LONGEST_PARSED = 4_000;
    private static final Pattern PACKAGE = Pattern.compile("(?<![\\w./])(?:(?:[a-z][a-z0-9_]*+\\.){2,20}(?=[A-Z])"
            + "|[a-z][\\w-]*+(?:\\.[a-z][\\w-]*+)++/(?:[\\w.~-]++/)*?(?=[\\w-]++(?:/v\\d++)?\\.[\\w(][^/\\s]*+(?!/)))");
    private static final Pattern TEMPLATE_ARGUMENTS = Pattern.compile("(?<=\\w)<[^<>]*+>");
    private static final Pattern PARAMETERS = Pattern.compile("(?<=[\\w›>])\\([^()]++\\)");

    private ShortNames() {}

    public static String of(String name) {
        String brief = withoutPackages(name);
        if (brief.length() > LONGEST_PARSED) {
            return Words.shortened(brief, LONGEST);
        }
        for (String longer = ""; brief.length() > ROOMY && !brief.equals(longer); ) {
            longer = brief;
            brief = TEMPLATE_ARGUMENTS.matcher(brief).replaceAll("‹›");
        }
        brief = brief.length() > ROOMY ? PARAMETERS.matcher(brief).replaceAll("(…)") : brief;
        return Words.shortened(brief.replace("‹›", "<…>"), LONGEST);
    }

    /** For a name, or a sentence with names in it. */
    public static String withoutPackages(String text) {
        return text.length() > LONGEST_PARSED ? text : PACKAGE.matcher(text).replaceAll("");
    }
}
