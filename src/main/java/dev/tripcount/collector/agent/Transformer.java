package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.collector.agent.instrument.ClassInstrumenter;
import dev.tripcount.collector.agent.instrument.ClassPolicy;
import dev.tripcount.collector.agent.instrument.LibraryInstrumenter;
import dev.tripcount.collector.agent.instrument.ScopeHooks;
import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.HiddenClasses;
import dev.tripcount.collector.runtime.Meter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.ref.SoftReference;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** Instruments each class as it loads: full probes for the project's classes, and only metering for libraries. */
final class Transformer implements ClassFileTransformer {
    private static final String OWN_CLASSES = "dev/tripcount/";

    private record Done(byte[] code, byte[] instrumented) {}

    private final Options options;
    private final ClassOrigins origins;
    private final MethodRegistry registry;

    /** A class that many loaders define is instrumented once, or the method registry would grow with them. */
    private final Map<String, SoftReference<Done>> done = new ConcurrentHashMap<>();

    Transformer(Options options, ClassOrigins origins, MethodRegistry registry) {
        this.origins = origins;
        this.options = options;
        this.registry = registry;
    }

    void install(Instrumentation instrumentation) {
        if (!options.countsAll()) {
            instrumentation.addTransformer(this);
            return;
        }
        // Put this thread on the fast path from the start, or the JIT would compile the slow one into all of the JDK.
        Meter.own();
        warmUp();
        instrumentation.addTransformer(this, true);
        // A class loaded during a transformation is not transformed itself, so repeat until no new class appears.
        Set<Class<?>> seen = new HashSet<>();
        for (List<Class<?>> loaded = newlyLoaded(instrumentation, seen);
                !loaded.isEmpty();
                loaded = newlyLoaded(instrumentation, seen)) {
            retransform(instrumentation, loaded);
        }
        HiddenClasses.instrumentWith(this::ofHidden);
    }

    /** What is loaded from now on, to write the profile, need not be counted. */
    void remove(Instrumentation instrumentation) {
        instrumentation.removeTransformer(this);
    }

    private static List<Class<?>> newlyLoaded(Instrumentation instrumentation, Set<Class<?>> seen) {
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (seen.add(type)
                    && instrumentation.isModifiableClass(type)
                    && ClassPolicy.concerns(Type.getInternalName(type))
                    && !isOurs(type.getProtectionDomain())) {
                loaded.add(type);
            }
        }
        return loaded;
    }

    /** Preloads the classes that the transformer needs. Later, one might be the very class being transformed. */
    private void warmUp() {
        MethodRegistry scratch = new MethodRegistry();
        ProtectionDomain domain = getClass().getProtectionDomain();
        // It is small, and has loops and a field that it fills on first use.
        try (InputStream in = requireNonNull(StringJoiner.class.getResourceAsStream("StringJoiner.class"))) {
            byte[] code = in.readAllBytes();
            new ClassOrigins(options).library("warm/Up", domain);
            origins.isProjects("warm/Up", domain, code);
            ScopeHooks.concern("");
            LibraryInstrumenter.instrument(code, 1, scratch);
            LibraryInstrumenter.declareLayout(code, scratch);
            ClassInstrumenter.instrument(code, true, true, scratch);
        } catch (IOException unreadable) {
            registry.warn("The JDK's class StringJoiner could not be read: " + unreadable + ".");
        }
    }

    private void retransform(Instrumentation instrumentation, List<Class<?>> types) {
        try {
            instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | LinkageError | InternalError refused) {
            if (types.size() == 1) {
                warn(types.get(0).getName(), refused);
            } else {
                retransform(instrumentation, types.subList(0, types.size() / 2));
                retransform(instrumentation, types.subList(types.size() / 2, types.size()));
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String given,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] code) {

        CallTree tree = Meter.tree();
        int before = tree.beginApart();
        String name = "?";
        try {
            // A loader need not name the class that it defines.
            name = given == null ? new ClassReader(code).getClassName() : given;
            if (options.countsAll() && ScopeHooks.concern(name)) {
                return ScopeHooks.instrument(code);
            }
            if (isOurs(domain)) {
                return null;
            }
            if (ClassOrigins.isJdks(loader, name)) {
                return ofLibrary(name, code, ClassOrigins.JDK);
            }
            return origins.isProjects(name, domain, code)
                    ? ofProject(name, code, origins.isOfTests(domain))
                    : ofLibrary(name, code, origins.library(name, domain));
        } catch (RuntimeException | StackOverflowError | LinkageError failure) {
            // The JVM would swallow the exception, and the class would silently be missing from the profile.
            warn(name.replace('/', '.'), failure);
            return null;
        } finally {
            tree.end(before);
        }
    }

    private void warn(String type, Throwable failure) {
        registry.warn("The class " + type + " was not instrumented: " + failure + ".");
    }

    /** Instrumenting links lambdas of the JDK's and of ours, so theirs stay as they are. */
    private byte[] ofHidden(byte[] code) {
        String name = "?";
        try {
            name = new ClassReader(code).getClassName();
            return name.startsWith(OWN_CLASSES) || ClassOrigins.isJdks(name)
                    ? code
                    : requireNonNullElse(ofLibrary(name, code, origins.library(name, null)), code);
        } catch (RuntimeException | StackOverflowError | LinkageError failure) {
            warn(name.replace('/', '.'), failure);
            return code;
        }
    }

    private byte[] ofProject(String name, byte[] code, boolean ofTests) {
        SoftReference<Done> kept = done.get(name);
        Done earlier = kept == null ? null : kept.get();
        if (earlier == null || !Arrays.equals(earlier.code(), code)) {
            earlier = new Done(code, ClassInstrumenter.instrument(code, options.countsAll(), ofTests, registry));
            done.put(name, new SoftReference<>(earlier));
        }
        return earlier.instrumented();
    }

    private byte @Nullable [] ofLibrary(String name, byte[] code, int library) {
        if (options.countsAll() && ClassPolicy.concerns(name)) {
            return LibraryInstrumenter.instrument(code, library, registry);
        }
        if (options.countsAll() && !ClassPolicy.isFramework(name)) {
            LibraryInstrumenter.declareLayout(code, registry);
        }
        return null;
    }

    private static boolean isOurs(@Nullable ProtectionDomain domain) {
        return domain != null
                && Objects.equals(
                        domain.getCodeSource(),
                        Agent.class.getProtectionDomain().getCodeSource());
    }
}
