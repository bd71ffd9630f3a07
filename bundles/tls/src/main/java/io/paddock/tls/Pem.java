package io.paddock.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** The blocks of a PEM file. Text between them is ignored. */
final class Pem {
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ");
    private static final Pattern BLOCK = Pattern.compile("(?s)-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----");
    private static final List<String> KEY_ALGORITHMS = List.of("RSA", "EC", "EdDSA", "RSASSA-PSS", "DSA");

    private final List<MatchResult> blocks;

    Pem(byte[] content) throws IOException {
        var text = new String(content, ISO_8859_1);
        blocks = BLOCK.matcher(text).results().toList();
        if (BEGIN.matcher(text).results().count() != blocks.size()) {
            throw new IOException("a block has no END line");
        }
    }

    KeyStore trustStore() throws IOException, GeneralSecurityException {
        return storeOf(certificates());
    }

    KeyStore keyStore(char[] password) throws IOException, GeneralSecurityException {
        KeyStore store = storeOf(List.of());
        store.setKeyEntry("key", privateKey(password), password, certificates().toArray(Certificate[]::new));
        return store;
    }

    /** It never leaves memory, and PKCS12 would spend a tenth of a second on protecting it. */
    static KeyStore storeOf(List<? extends Certificate> trusted) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (Certificate certificate : trusted) {
            store.setCertificateEntry(Integer.toString(store.size()), certificate);
        }
        return store;
    }

    private List<Certificate> certificates() throws IOException, CertificateException {
        var factory = CertificateFactory.getInstance("X.509");
        var certificates = new ArrayList<Certificate>();
        for (MatchResult block : blocks) {
            if (block.group(1).endsWith("CERTIFICATE")) {
                certificates.add(factory.generateCertificate(new ByteArrayInputStream(bytes(block))));
            }
        }
        if (certificates.isEmpty()) {
            throw new IOException("it holds no certificate");
        }
        return certificates;
    }

    private PrivateKey privateKey(char[] password) throws IOException, GeneralSecurityException {
        MatchResult block = blocks.stream()
                .filter(each -> each.group(1).endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(
                        () -> new IOException("it holds no private key. Put the key and its certificates in one file"));

        if (block.group(2).contains("Proc-Type:")) {
            throw notPkcs8("encrypted in OpenSSL's traditional way", "");
        }
        return switch (block.group(1)) {
            case "PRIVATE KEY" -> fromPkcs8(new PKCS8EncodedKeySpec(bytes(block)));
            case "ENCRYPTED PRIVATE KEY" -> fromPkcs8(decrypt(new EncryptedPrivateKeyInfo(bytes(block)), password));
            case "RSA PRIVATE KEY" ->
                (PrivateKey) KeyFactory.getInstance("RSA").translateKey(new Pkcs1Key(bytes(block)));
            case "EC PRIVATE KEY" -> throw notPkcs8("in the SEC 1 format", " -nocrypt");
            default -> throw notPkcs8("a block of the kind " + block.group(1), " -nocrypt");
        };
    }

    private static IOException notPkcs8(String form, String options) {
        return new IOException("its key is " + form
                + ", which Java cannot read. Replace that block with the PKCS #8 one that this prints: openssl pkcs8 -topk8"
                + options + " -in FILE");
    }

    private static PrivateKey fromPkcs8(PKCS8EncodedKeySpec encoded) throws IOException, GeneralSecurityException {
        for (String algorithm : KEY_ALGORITHMS) {
            try {
                return KeyFactory.getInstance(algorithm).generatePrivate(encoded);
            } catch (InvalidKeySpecException ofAnotherKind) {
                // Java 17 cannot say which kind a key is.
            }
        }
        throw new IOException("its key is none of " + KEY_ALGORITHMS);
    }

    private static PKCS8EncodedKeySpec decrypt(EncryptedPrivateKeyInfo key, char[] password)
            throws GeneralSecurityException {
        // Java 17 gives only the family's name, and leaves the cipher's to the parameters.
        String algorithm =
                key.getAlgName().equals("PBES2") ? key.getAlgParameters().toString() : key.getAlgName();
        Cipher cipher = Cipher.getInstance(algorithm);
        try {
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(password)),
                    key.getAlgParameters());
            return key.getKeySpec(cipher);
        } catch (InvalidKeySpecException wrongPassword) {
            throw new UnrecoverableKeyException();
        }
    }

    private static byte[] bytes(MatchResult block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    /** There is no key spec for PKCS #1, but the RSA key factory translates a key that names that format. */
    private static final class Pkcs1Key implements PrivateKey {
        private static final long serialVersionUID = 1L;

        private final byte[] encoded;

        Pkcs1Key(byte[] encoded) {
            this.encoded = encoded;
        }

        @Override
        public String getAlgorithm() {
            return "RSA";
        }

        @Override
        public String getFormat() {
            return "PKCS#1";
        }

        @Override
        public byte[] getEncoded() {
            return encoded.clone();
        }
    }
}
