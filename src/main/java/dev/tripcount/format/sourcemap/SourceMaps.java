package dev.tripcount.format.sourcemap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.LimitException;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Source;
import dev.tripcount.format.SourceFiles;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.location.PathMatcher;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;
import tools.jackson.core.JacksonException;

/** Finds a script's source map: among the files that were sent with the profile, or else in the commit's sources. */
public final class SourceMaps {

    private static final String ENDING = ".map";
    private static final Pattern INLINE = Pattern.compile("//# sourceMappingURL=data:[^,\\s]*;base64,([\\w+/=]+)\\s*$");

    private final ReadContext context;

    /** By the path of the script, as the map was named. */
    private final Map<String, SourceMap> sent = new HashMap<>();

    private final List<IORunnable> unsearched = new ArrayList<>();

    public SourceMaps(ReadContext context) {
        this.context = context;
    }

    public static boolean mayBeOne(String name) {
        return name.matches("(?s).*\\.(?:map|[cm]?js)");
    }

    /** Has more files searched, once a map is wanted. */
    public void alsoIn(IORunnable search) {
        unsearched.add(search);
    }

    /** False if the file is neither a map nor a script that holds one. */
    public boolean add(String name, Source file) throws IOException {
        String text = file.text("a source map", context);
        Optional<SourceMap> map = name.endsWith(ENDING) ? parsed(name, text) : inline(name, text);
        context.release(text.length());
        map.ifPresent(found -> sent.put(name.replaceFirst("\\.map$", ""), found));
        return map.isPresent();
    }

    /** The map of each script that has one. */
    public Map<String, SourceMap> of(Collection<String> scripts) {
        List<IORunnable> searches = List.copyOf(unsearched);
        unsearched.clear();
        searches.forEach(Uncheck::run);
        Map<String, SourceMap> maps = new HashMap<>();
        Map<String, String> names = new PathMatcher(sent.keySet()).pathsOf(scripts);
        names.forEach((script, name) -> maps.put(script, requireNonNull(sent.get(name))));
        SourceFiles sources = context.sources();
        sources.pathsOf(scripts).forEach((script, path) -> {
            if (!maps.containsKey(script) && mayBeOne(path)) {
                (sources.paths().contains(path + ENDING)
                                ? parsed(path + ENDING, sources.text(path + ENDING))
                                : inline(path, sources.text(path)))
                        .ifPresent(map -> maps.put(script, map));
            }
        });
        return maps;
    }

    private Optional<SourceMap> inline(String name, String script) {
        Matcher comment = INLINE.matcher(script)
                .region(Math.max(0, script.lastIndexOf("//# sourceMappingURL=")), script.length());
        try {
            return comment.lookingAt()
                    ? parsed(name, new String(Base64.getDecoder().decode(comment.group(1)), UTF_8))
                    : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return unusable(name);
        }
    }

    /** A profile is worth having without its map. */
    private Optional<SourceMap> parsed(String name, String text) {
        try (JsonInput json = new JsonInput(new StringReader(text), context.limits())) {
            json.nextDocument();
            SourceMap map = new SourceMap(json, context);
            return map.isEmpty() ? unusable(name) : Optional.of(map);
        } catch (LimitException tooLarge) {
            throw tooLarge;
        } catch (JacksonException | ProfileException broken) {
            return unusable(name);
        }
    }

    private Optional<SourceMap> unusable(String name) {
        context.warn(
                "The source map in " + Words.quoted(name) + " is broken, empty or in sections, and was not followed.");
        return Optional.empty();
    }
}
