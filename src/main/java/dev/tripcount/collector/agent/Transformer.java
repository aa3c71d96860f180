package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.agent.instrument.ClassInstrumenter;
import dev.tripcount.collector.agent.instrument.ClassPolicy;
import dev.tripcount.collector.agent.instrument.LibraryInstrumenter;
import dev.tripcount.collector.agent.instrument.ScopeHooks;
import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.Meter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.ref.SoftReference;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Instruments each class as it loads: full probes for the project's classes, and only metering for libraries. */
final class Transformer implements ClassFileTransformer {
    /** The JDK's classes, and those that it generates, which come and go from one run to the next. */
    private static final String[] JDK = {"java/", "jdk/", "sun/", "com/sun/proxy/"};

    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

    private record Done(byte[] code, byte[] instrumented) {}

    private final Options options;
    private final MethodRegistry registry;

    /** A class that many loaders define is instrumented once, or the method registry would grow with them. */
    private final Map<String, SoftReference<Done>> done = new ConcurrentHashMap<>();

    Transformer(Options options, MethodRegistry registry) {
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
        List<Class<?>> loaded;
        do {
            loaded = Stream.<Class<?>>of(instrumentation.getAllLoadedClasses())
                    .filter(type -> seen.add(type)
                            && instrumentation.isModifiableClass(type)
                            && !isOurs(type.getProtectionDomain()))
                    .toList();
            retransform(instrumentation, loaded);
        } while (!loaded.isEmpty());
    }

    /** Preloads the classes that the transformer needs. Later, one might be the very class being transformed. */
    private void warmUp() {
        MethodRegistry scratch = new MethodRegistry();
        for (Class<?> type : List.of(Optional.class, StringJoiner.class, ConcurrentHashMap.class)) {
            try (InputStream in = requireNonNull(type.getResourceAsStream(type.getSimpleName() + ".class"))) {
                byte[] code = in.readAllBytes();
                LibraryInstrumenter.instrument(code, scratch);
                LibraryInstrumenter.declareLayout(code, scratch);
                isProjects(getClass().getClassLoader(), "warm/Up");
                ScopeHooks.concern("");
                ClassInstrumenter.instrument(code, true, scratch);
            } catch (IOException unreadable) {
                registry.warn("The JDK's class " + type.getName() + " could not be read: " + unreadable + ".");
            }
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
            return isProjects(loader, name) ? ofProject(name, code) : ofLibrary(name, code);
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

    private boolean isProjects(@Nullable ClassLoader loader, String name) {
        boolean own = loader != null
                && loader != PLATFORM
                && !(options.countsAll()
                        && ClassPolicy.isFramework(name)
                        && options.include().isEmpty());
        for (String prefix : JDK) {
            own &= !name.startsWith(prefix);
        }
        return own && options.selects(name.replace('/', '.'));
    }

    private byte[] ofProject(String name, byte[] code) {
        SoftReference<Done> kept = done.get(name);
        Done earlier = kept == null ? null : kept.get();
        if (earlier == null || !Arrays.equals(earlier.code(), code)) {
            earlier = new Done(code, ClassInstrumenter.instrument(code, options.countsAll(), registry));
            done.put(name, new SoftReference<>(earlier));
        }
        return earlier.instrumented();
    }

    private byte @Nullable [] ofLibrary(String name, byte[] code) {
        if (options.countsAll() && ClassPolicy.concerns(name)) {
            return LibraryInstrumenter.instrument(code, registry);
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
