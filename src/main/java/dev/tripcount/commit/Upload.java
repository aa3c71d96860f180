package dev.tripcount.commit;

import java.util.List;

/**
 * A run of a track, with what puts it in order.
 *
 * @param key what it shares with its repeats
 * @param ancestors the newest first
 * @param digest of its files and its work, which orders repeats whichever came first
 */
public record Upload(CommitRun run, String key, List<String> ancestors, String digest) {}
