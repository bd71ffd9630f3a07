package io.paddock.storage.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The eight bytes that begin a file: four letters, and the version of its format. */
enum FileKind {
    SEGMENT("PDKL", "log segment"),
    SNAPSHOT("PDKS", "snapshot");

    static final int BYTES = 8;
    private static final int VERSION = 1;

    private final int magic;
    private final String description;

    FileKind(String letters, String description) {
        this.magic = ByteBuffer.wrap(letters.getBytes(US_ASCII)).getInt();
        this.description = description;
    }

    void writeTo(ByteBuffer header) {
        header.putInt(magic).putInt(VERSION);
    }

    void expectIn(ByteBuffer header) throws IOException {
        if (header.getInt() != magic) {
            throw new IOException("it does not begin as a " + description + " does");
        }
        int version = header.getInt();
        if (version != VERSION) {
            throw new IOException("its format is version " + version + ", and this release reads only " + VERSION);
        }
    }
}
