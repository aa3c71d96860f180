package dev.tripcount.collector.runtime;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A receiver class that a call site has seen. It does not keep that class, or its loader, alive. */
public final class Receiver extends WeakReference<Class<?>> {
    /** For a hidden class, this includes its address. */
    public final String name;

    public final boolean hidden;

    /**
     * A strong reference, if the JVM never unloads the class anyway. Reading a weak reference is a native call until
     * the JIT's last tier.
     */
    final @Nullable Class<?> permanent;

    Receiver(Class<?> type) {
        super(type);
        this.name = type.getTypeName();
        this.hidden = type.isHidden();
        ClassLoader loader = type.getClassLoader();
        boolean builtIn = loader == null
                || loader == ClassLoader.getSystemClassLoader()
                || loader == ClassLoader.getPlatformClassLoader();
        // A lambda's class lives as long as its loader. Other hidden classes need not.
        this.permanent = builtIn && (!hidden || name.contains("$$Lambda")) ? type : null;
    }

    boolean is(Class<?> type) {
        return permanent == null ? refersTo(type) : permanent == type;
    }
}
