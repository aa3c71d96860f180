package dev.tripcount.collector.agent;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/**
 * Defines the runtime's classes in {@code java.lang}. They are named as strings, since they do not exist until this has
 * run.
 */
public final class Injector {
    private static final List<String> RUNTIME = List.of(
            "AdaptiveCounter",
            "Receiver",
            "TargetCache",
            "Trips",
            "MethodCounts",
            "ThreadCounts",
            "Threads",
            "Probes",
            "Layouts",
            "Scope",
            "Edge",
            "Slot",
            "Context",
            "CallTree",
            "Meter",
            "Caches",
            "HiddenClasses",
            "SqlText",
            "Jdbc");

    private Injector() {}

    public static void inject() throws ReflectiveOperationException {
        MethodHandles.Lookup javaLang = MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup());
        List<Class<?>> defined = new ArrayList<>();
        try {
            for (String name : RUNTIME) {
                defined.add(javaLang.defineClass(Relocation.load("dev.tripcount.collector.runtime." + name)));
            }
        } catch (LinkageError taken) {
            System.err.println(
                    "tripcount-agent: it is on the command line twice, or in JAVA_TOOL_OPTIONS as well. Give it once.");
            System.exit(1);
        }
        // Initialise now, not when a program with a nearly full stack first calls one.
        for (Class<?> type : defined) {
            javaLang.ensureInitialized(type);
        }
    }
}
