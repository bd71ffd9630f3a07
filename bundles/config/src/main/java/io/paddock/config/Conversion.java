package io.paddock.config;

import io.paddock.api.platform.InvalidSettingException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns a setting's text into the declared type, or says what is wrong with it. */
final class Conversion {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?[0-9]+");
    private static final Pattern HEXADECIMAL = Pattern.compile("0[xX][0-9a-fA-F]+");

    private Conversion() {}

    /** @throws InvalidSettingException if {@code text} does not suit {@code key} */
    static Object convert(Key key, String text) {
        if (text.indexOf('\uFFFD') >= 0) {
            throw new InvalidSettingException(key.name(), "is not UTF-8 text");
        }
        if (!key.list()) {
            return one(key, text);
        }
        List<Object> values = Arrays.stream(text.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .map(item -> one(key, item))
                .toList();
        Class<?> type = values.isEmpty() ? String.class : values.get(0).getClass();
        return values.toArray((Object[]) Array.newInstance(type, 0));
    }

    static boolean flag(String key, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw refusal(key, text, "must be true or false");
        };
    }

    private static Object one(Key key, String written) {
        String text = key.options().isEmpty() || written.equals(key.fallback()) ? written : option(key, written);
        return switch (key.type()) {
            case "Boolean" -> Boolean.valueOf(flag(key.name(), text));
            case "Byte" -> Byte.valueOf((byte) whole(key, text, Byte.MIN_VALUE, Byte.MAX_VALUE));
            case "Short" -> Short.valueOf((short) whole(key, text, Short.MIN_VALUE, Short.MAX_VALUE));
            case "Integer" -> Integer.valueOf((int) whole(key, text, Integer.MIN_VALUE, Integer.MAX_VALUE));
            case "Long" -> Long.valueOf(whole(key, text, Long.MIN_VALUE, Long.MAX_VALUE));
            case "Float" -> Float.valueOf(fraction(key, text).floatValue());
            case "Double" -> Double.valueOf(fraction(key, text).doubleValue());
            default -> text;
        };
    }

    private static String option(Key key, String text) {
        return key.options().stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> refusal(key.name(), text, "must be one of " + String.join(", ", key.options())));
    }

    private static long whole(Key key, String text, long least, long greatest) {
        BigInteger number;
        if (DECIMAL.matcher(text).matches()) {
            number = new BigInteger(text);
        } else if (HEXADECIMAL.matcher(text).matches()) {
            number = new BigInteger(text.substring(2), 16);
        } else {
            throw refusal(key.name(), text, "must be a whole number");
        }
        if (!text.equals(key.fallback())) {
            within(key, new BigDecimal(number), key.min(), key.max());
            within(key, new BigDecimal(number), Long.toString(least), Long.toString(greatest));
        }
        return number.longValue();
    }

    private static BigDecimal fraction(Key key, String text) {
        BigDecimal number;
        try {
            number = new BigDecimal(text);
        } catch (NumberFormatException e) {
            throw refusal(key.name(), text, "must be a number");
        }
        if (!text.equals(key.fallback())) {
            within(key, number, key.min(), key.max());
        }
        return number;
    }

    private static void within(Key key, BigDecimal number, String min, String max) {
        if (!min.isEmpty() && number.compareTo(new BigDecimal(min)) < 0) {
            throw new InvalidSettingException(key.name(), "must be at least " + min);
        }
        if (!max.isEmpty() && number.compareTo(new BigDecimal(max)) > 0) {
            throw new InvalidSettingException(key.name(), "must be at most " + max);
        }
    }

    private static InvalidSettingException refusal(String key, String text, String problem) {
        String hint = "";
        if (text.contains("#")) {
            hint = ". A comment needs a line of its own";
        } else if (text.startsWith("\"") || text.startsWith("'")) {
            hint = ". Leave out the quotes";
        }
        return new InvalidSettingException(key, problem + hint);
    }
}
