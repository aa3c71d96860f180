package dev.tripcount.collector.agent;

import dev.tripcount.collector.agent.instrument.ClassPolicy;
import dev.tripcount.collector.agent.instrument.TestClasses;
import java.io.File;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whose a class is, by the agent's options or else by where it was loaded from. Classes are given by internal name. */
final class ClassOrigins {
    /** The number of the JDK, and of what counts as a part of it. */
    static final int JDK = 0;

    private static final int MOST_LIBRARIES = 250;
    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

    private static final Pattern JDK_CLASS = Pattern.compile("java/|jdk/|sun/|com/sun/proxy/");

    /** A test in one of these languages calls its runtime at every step. */
    private static final Pattern LANGUAGE_CLASS =
            Pattern.compile("kotlin/|scala/|clojure/|groovy|org/(?:codehaus|apache)/groovy/");

    /** A framework defines these in the project's packages, as if from its folders. */
    private static final Pattern GENERATED = Pattern.compile(
            "\\$\\$(?:SpringCGLIB|Enhancer|FastClass)|\\$(?:Hibernate[A-Z]|ByteBuddy|Proxy\\d)|_(?:Accessor|Instantiator)_");

    /** Where Maven, Gradle and IDEs put compiled tests. */
    private static final Pattern TESTS = Pattern.compile(
            "(?:/test-classes/|/(?:build/classes(?:/\\w+){1,2}|out|bin)/(?:test\\w*|\\w+Test)/(?:classes/)?"
                    + "|/(?:target|build/libs)/[^/]+-(?:tests|test-fixtures)\\.jar)$");

    /** A folder, a module that the build has just packed, or an application inside its Spring Boot jar. */
    private static final Pattern BUILT =
            Pattern.compile("^file:[^!]*/$|/(?:target|build/libs)/[^/]+\\.jar$|-INF/classes!?/");

    private static final Pattern JAR = Pattern.compile("([^/]+?)(?:-\\d[^/]*)?\\.jar(?:!/)?$");

    private final Options options;
    private final List<String> libraries = new CopyOnWriteArrayList<>(List.of("the JDK"));
    private final Map<String, Place> places = new ConcurrentHashMap<>();
    private final String mainJar = mainJar();

    /** @param jar its name without the version; null for a folder */
    private record Place(
            boolean built, boolean ofTests, @Nullable String jar) {}

    ClassOrigins(Options options) {
        this.options = options;
    }

    /** A program that is started from jars alone is taken to be the first of them. */
    private static String mainJar() {
        String path = System.getProperty("jdk.module.path", System.getProperty("java.class.path", ""));
        List<File> entries =
                Stream.of(path.split(File.pathSeparator, -1)).map(File::new).toList();
        return entries.stream().anyMatch(File::isDirectory)
                ? ""
                : entries.get(0).getName();
    }

    private Place place(@Nullable ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        URL url = source == null ? null : source.getLocation();
        String location = url == null ? "" : url.toString();
        Place place = places.get(location);
        if (place == null) {
            Matcher jar = JAR.matcher(location);
            place = new Place(
                    location.isEmpty()
                            || BUILT.matcher(location).find()
                            || (!mainJar.isEmpty() && location.endsWith("/" + mainJar.replace(" ", "%20"))),
                    TESTS.matcher(location).find(),
                    jar.find() ? jar.group(1) : null);
            places.put(location, place);
        }
        return place;
    }

    /** Groovy defines a class for each call, under the name of what is called. */
    static boolean isJdks(@Nullable ClassLoader loader, String name) {
        return loader == null
                || loader == PLATFORM
                || isJdks(name)
                || loader.getClass().getName().endsWith(".CallSiteClassLoader");
    }

    static boolean isJdks(String name) {
        return JDK_CLASS.matcher(name).lookingAt();
    }

    boolean isOfTests(@Nullable ProtectionDomain domain) {
        return place(domain).ofTests();
    }

    /** @param name not one of the JDK's */
    boolean isProjects(String name, @Nullable ProtectionDomain domain, byte[] code) {
        boolean selected = options.selects(name.replace('/', '.'));
        if (!options.countsAll()) {
            return selected;
        }
        if (GENERATED.matcher(name).find() || name.contains("$MockitoMock$")) {
            return false;
        }
        if (options.include().isEmpty()) {
            return selected && place(domain).built() && !ClassPolicy.isFramework(name);
        }
        return selected || (isOfTests(domain) && TestClasses.has(code));
    }

    /** The number of the library that a class is in, if it is neither the project's nor the JDK's. */
    int library(String name, @Nullable ProtectionDomain domain) {
        if (name.contains("$$Lambda") || LANGUAGE_CLASS.matcher(name).lookingAt() || isOfTests(domain)) {
            return JDK;
        }
        String jar = place(domain).jar();
        String[] folders = name.split("/", -1);
        return number(
                jar == null ? String.join(".", List.of(folders).subList(0, Math.min(2, folders.length - 1))) : jar);
    }

    private synchronized int number(String library) {
        String name = library.isEmpty() || (libraries.size() >= MOST_LIBRARIES && !libraries.contains(library))
                ? "other libraries"
                : library;
        if (!libraries.contains(name)) {
            libraries.add(name);
        }
        return libraries.indexOf(name);
    }

    String libraryName(int number) {
        return libraries.get(number);
    }
}
