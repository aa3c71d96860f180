package dev.tripcount.format.jfr;

import dev.tripcount.format.JavaNames;
import dev.tripcount.profile.Symbol;
import org.jspecify.annotations.Nullable;

/** Names a recording's methods. async-profiler gives native ones a library for a class, and a descriptor that is not one. */
final class MethodNames {

    private MethodNames() {}

    static Symbol of(@Nullable Struct method) {
        if (method == null) {
            return bare(null);
        }
        Struct type = method.struct("type");
        String owner = type == null ? "" : type.text("name").replace('/', '.');
        String name = method.text("name");
        String descriptor = method.text("descriptor");
        return owner.isEmpty() || name.isEmpty() || descriptor.equals("()L;")
                ? bare(method)
                : Symbol.named(owner + "." + name + JavaNames.parameters(descriptor));
    }

    /** Without a class or parameters. */
    static Symbol bare(@Nullable Struct method) {
        String name = method == null ? "" : method.text("name");
        return Symbol.named(name.isEmpty() ? "(unknown)" : name);
    }
}
