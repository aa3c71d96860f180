package dev.tripcount.production;

import dev.tripcount.diff.NormalForm;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.location.SourceLine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function as far as formats agree on it. They differ in how much of its qualified name, its parameters and its file they give.
 *
 * @param qualified with dots, and a leading one
 * @param parameters without packages and spaces; null if they are not given
 * @param file its name alone; empty if it is not given
 */
record FunctionName(String qualified, @Nullable String parameters, String file) {

    private static final Pattern PARAMETERS = Pattern.compile("(?<=\\S)\\(([^()]*+)\\)(?: const)?$");

    static FunctionName of(String name, @Nullable String path) {
        String plain = NormalForm.of(name);
        SourceLine frame = SourceLine.ofPythonFrame(plain);
        if (frame != null) {
            return of(plain.substring(0, plain.lastIndexOf(" (")), frame.file());
        }
        Matcher parameters = PARAMETERS.matcher(plain);
        boolean given = parameters.find();
        return new FunctionName(
                "."
                        + (given ? plain.substring(0, parameters.start()) : plain)
                                .replace(".<locals>", "")
                                .replace('/', '.'),
                given ? parameters.group(1).replaceAll("\\w++[./$]|\\s", "") : null,
                path == null ? "" : SourceLine.fileName(path));
    }

    static FunctionName of(FunctionCounts function) {
        return of(function.name(), function.symbol().file());
    }

    /** What any two names of one function share. */
    String last() {
        return qualified.substring(qualified.lastIndexOf('.') + 1);
    }

    /** Where one name is only the end of the other, their files must bear that out. */
    boolean fits(FunctionName other) {
        boolean bothHaveFiles = !file.isEmpty() && !other.file.isEmpty();
        return (!bothHaveFiles || file.equals(other.file))
                && (parameters == null || other.parameters == null || parameters.equals(other.parameters))
                && (qualified.equals(other.qualified)
                        || (bothHaveFiles
                                && (qualified.endsWith(other.qualified) || other.qualified.endsWith(qualified))));
    }
}
