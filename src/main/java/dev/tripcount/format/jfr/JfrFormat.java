package dev.tripcount.format.jfr;

import dev.tripcount.format.Gaps;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;

public final class JfrFormat implements ProfileFormat {
    static final String ID = "jfr";

    private static final int MAGIC = 0x464c5200;
    private static final int HEADER_BYTES = 68;
    private static final int SIZE_AT = 8;
    private static final int POOL_AT = 16;
    private static final int METADATA_AT = 24;
    private static final int STATE_AT = 64;

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "JFR";
    }

    @Override
    public boolean recognises(Source source) {
        return source.hasBytesAt(0, Integer.toHexString(MAGIC));
    }

    @Override
    public Profile read(Source source, Reading reading) throws IOException {
        return source.asPlainFile(file -> {
            checkChunks(file);
            JfrReader reader = new JfrReader(reading);
            try (RecordingFile recording = new RecordingFile(file)) {
                while (recording.hasMoreEvents()) {
                    reader.add(recording.readEvent());
                }
            } catch (ProfileException refused) {
                throw refused;
            } catch (IOException | RuntimeException | Error failure) {
                // The JDK's reader throws InternalError on some real files, and anything at all on a damaged one.
                throw new ProfileException(
                        "This is a JFR recording, but broken: the JDK's reader failed on it ("
                                + failure.getClass().getSimpleName()
                                + "). Record it again, or convert it to collapsed stacks.",
                        failure);
            }
            return reader.profile();
        });
    }

    /** The JDK's reader would wait for the rest of an unfinished chunk, as if it were still being recorded. */
    private static void checkChunks(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long at = 0;
            while (at < channel.size()) {
                ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
                boolean whole = channel.read(header, at) == HEADER_BYTES;
                long size = header.getLong(SIZE_AT);
                if (whole && header.getInt(0) != MAGIC) {
                    throw new ProfileException("This is a JFR recording, but broken at byte " + Words.count(at)
                            + ", where no chunk starts. Copy it again.");
                }
                if (!whole
                        || size < HEADER_BYTES
                        || size > channel.size() - at
                        || header.getLong(METADATA_AT) <= 0
                        || header.getLong(POOL_AT) <= 0
                        || header.get(STATE_AT) != 0) {
                    throw new ProfileException(
                            "This is a JFR recording, but truncated: the chunk at byte " + Words.count(at)
                                    + " is unfinished. Let the JVM exit, or dump the recording with jcmd, before sending it.");
                }
                at += size;
            }
        }
    }

    @Override
    public String whyAbsent(Section section) {
        return Gaps.usual(this, section);
    }
}
