package dev.tripcount.collector.runtime;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The JVM shows no transformer a hidden class, such as a lambda's, so the JDK hands each one here before defining it. */
public final class HiddenClasses {
    /** Among the flags with which the JDK defines a class. */
    private static final int HIDDEN = 2;

    private static @Nullable UnaryOperator<byte[]> instrumenter;

    private HiddenClasses() {}

    public static void instrumentWith(UnaryOperator<byte[]> instrumenter) {
        HiddenClasses.instrumenter = instrumenter;
    }

    public static byte[] instrument(byte[] code, int flags) {
        return instrumenter == null || (flags & HIDDEN) == 0 ? code : instrumenter.apply(code);
    }
}
