package dev.tripcount.collector.agent;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The agent's entry point. Putting the runtime into {@code java.lang} takes deep access to that package, which the
 * program must not gain. So the rest of the agent runs in its own class loader, and only that loader gets access.
 */
public final class Launcher extends ClassLoader {
    private static final String OWN = Launcher.class.getPackageName() + ".";

    private Launcher() {
        super("tripcount-agent", Launcher.class.getClassLoader());
    }

    public static void premain(@Nullable String options, Instrumentation instrumentation)
            throws ReflectiveOperationException {
        Launcher loader = new Launcher();
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of(),
                Map.of("java.lang", Set.of(loader.getUnnamedModule())),
                Set.of(),
                Map.of());
        loader.loadClass(OWN + "Injector").getMethod("inject").invoke(null);
        loader.loadClass(OWN + "Agent")
                .getMethod("start", String.class, Instrumentation.class)
                .invoke(null, options, instrumentation);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(OWN) || name.equals(Relocation.class.getName())) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            byte[] code = Relocation.load(name);
            return defineClass(name, code, 0, code.length, Launcher.class.getProtectionDomain());
        }
    }
}
