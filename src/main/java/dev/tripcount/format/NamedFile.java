package dev.tripcount.format;

import java.nio.file.Path;

/**
 * @param name as its user knows it
 * @param path in a folder where further files may be made
 */
public record NamedFile(String name, Path path) {}
