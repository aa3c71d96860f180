package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.agent.instrument.MethodPlan;
import dev.tripcount.collector.runtime.Receiver;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Works out which method a call reached, after the run, so that call sites cost the program nothing. */
final class CallResolver {
    private final MethodRegistry registry;
    private final Map<Class<?>, Set<String>> declaredOutside = new HashMap<>();

    CallResolver(MethodRegistry registry) {
        this.registry = registry;
    }

    /** The function that a static, super or constructor call reaches; empty if it is not instrumented. */
    String direct(MethodPlan.Call call) {
        return inherited(call.owner(), call.signature());
    }

    private String inherited(String owner, String signature) {
        for (MethodRegistry.ClassInfo type = registry.type(owner);
                type != null;
                type = registry.type(type.superName())) {
            String function = type.functions().get(signature);
            if (function != null) {
                return function;
            }
        }
        return "";
    }

    /** The same for a virtual or interface call on a receiver. */
    String virtual(MethodPlan.Call call, Receiver seen) {
        MethodRegistry.ClassInfo owner = registry.type(call.owner());
        if (owner != null && owner.privates().contains(call.signature())) {
            return direct(call);
        }
        Class<?> receiver = seen.get();
        if (receiver == null) { // The receiver's class has been unloaded, so its interfaces are unknown.
            return inherited(seen.name.replace('.', '/'), call.signature());
        }
        Set<Class<?>> interfaces = new LinkedHashSet<>();
        for (Class<?> type = receiver; type != null; type = type.getSuperclass()) {
            String function = declared(type, call.signature());
            if (function != null) {
                return function;
            }
            addInterfaces(type, interfaces);
        }
        List<Class<?>> declaring = interfaces.stream()
                .filter(type -> declared(type, call.signature()) != null)
                .toList();
        return declaring.stream()
                .filter(type -> declaring.stream().noneMatch(other -> other != type && type.isAssignableFrom(other)))
                .map(type -> requireNonNull(declared(type, call.signature())))
                .max(Comparator.naturalOrder())
                .orElse("");
    }

    private static void addInterfaces(Class<?> type, Set<Class<?>> interfaces) {
        Arrays.stream(type.getInterfaces()).filter(interfaces::add).forEach(added -> addInterfaces(added, interfaces));
    }

    /** Null if the class does not declare the method. */
    private @Nullable String declared(Class<?> type, String signature) {
        MethodRegistry.ClassInfo info = registry.type(Type.getInternalName(type));
        if (info != null) {
            return info.functions().get(signature);
        }
        try {
            return declaredOutside
                            .computeIfAbsent(type, CallResolver::signatures)
                            .contains(signature)
                    ? ""
                    : null;
        } catch (LinkageError unloadable) {
            return "";
        }
    }

    private static Set<String> signatures(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .map(method -> method.getName() + Type.getMethodDescriptor(method))
                .collect(Collectors.toSet());
    }
}
