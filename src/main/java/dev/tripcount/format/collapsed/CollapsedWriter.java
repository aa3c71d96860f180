package dev.tripcount.format.collapsed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.text.Words;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Writes a profile's stacks as one line each, with raw names. */
public final class CollapsedWriter {
    private CollapsedWriter() {}

    public static void write(Profile profile, OutputStream target) throws IOException {
        Stacks stacks = profile.stacks()
                .map(frame -> new Stacks.Frame(
                        writable(requireNonNull(profile.function(frame.function()))
                                .symbol()
                                .rawName()),
                        0,
                        false));
        Writer out = new BufferedWriter(new OutputStreamWriter(target, UTF_8));
        for (int leaf = 0; leaf < stacks.size(); leaf++) {
            if (stacks.weights()[leaf] > 0) {
                int[] path = stacks.upFrom(leaf).toArray();
                for (int i = path.length - 1; i >= 0; i--) {
                    out.write(stacks.frame(path[i]).function());
                    out.write(i > 0 ? ";" : " " + stacks.weights()[leaf] + "\n");
                }
            }
        }
        out.flush();
    }

    /** The format has no escapes, so what would end a frame or a line, or start a comment, is replaced. */
    private static String writable(String name) {
        String frame = String.join(":", CollapsedReader.split(Words.oneLine(name)));
        return LineKind.isComment(frame + " 1") ? "＃" + frame.substring(1) : frame;
    }
}
