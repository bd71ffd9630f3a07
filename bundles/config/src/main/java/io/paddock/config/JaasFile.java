package io.paddock.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Printable;
import io.paddock.api.platform.ChangeRefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Pattern;

/** Notices a JAAS file that asks the server to authenticate its clients. */
final class JaasFile {
    private static final String PROPERTY = "java.security.auth.login.config";
    private static final Pattern COMMENT_OR_STRING =
            Pattern.compile("(\"[^\"\\n]*\")|//[^\\n]*|#[^\\n]*|(?s:/\\*.*?\\*/)");

    private JaasFile() {}

    /** @throws ChangeRefusedException if the JVM's JAAS file has a section called {@code section} */
    static void refuseIfItHas(String section, Properties system) {
        // A second equals sign tells the JDK to read this file alone.
        String location = system.getProperty(PROPERTY, "").replaceFirst("^=", "");
        if (location.isEmpty()) {
            return;
        }
        String setting = Printable.of("-D" + PROPERTY + "=" + location);
        String text;
        try {
            text = new String(Files.readAllBytes(Path.of(location.replaceFirst("^file:", ""))), UTF_8);
        } catch (IOException | InvalidPathException e) {
            throw new ChangeRefusedException(setting + ": cannot be read: " + Printable.of(e.toString()), e);
        }
        var opening = Pattern.compile("(?<![\\w.$-])" + Pattern.quote(section) + "\"?\\s*\\{");
        if (opening.matcher(COMMENT_OR_STRING.matcher(text).replaceAll("$1 ")).find()) {
            throw new ChangeRefusedException(setting + ": its " + Printable.of(section)
                    + " section asks for SASL authentication, which no installed feature provides");
        }
    }
}
