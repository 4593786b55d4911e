import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.Arrays;

/** Calls a Java method on each line of the input. */
final class AmazonAdapter {
    private static Object argument(Class<?> type, String word) {
        if ((type == String.class) == Character.isDigit(word.charAt(0))) {
            throw new IllegalArgumentException("it takes another type");
        }
        if (type == String.class) return word;
        BigInteger number = new BigInteger(word.replace("0x", ""), word.startsWith("0x") ? 16 : 10);
        if (type == BigInteger.class) return number;
        if (type == long.class || type == Long.class) return number.longValue();
        if (type == Integer.class) return number.intValue();
        return number.byteValue();
    }

    private static String call(Class<?> owner, String name, String[] words) throws Exception {
        for (Method method : owner.getDeclaredMethods()) {
            Class<?>[] types = method.getParameterTypes();
            if (!method.getName().equals(name) || types.length != words.length) continue;
            Object[] arguments = new Object[words.length];
            try {
                Arrays.setAll(arguments, i -> argument(types[i], words[i]));
            } catch (IllegalArgumentException otherOverload) {
                continue;
            }
            // A method gets a new instance each time, as on the puzzle sites.
            Object instance = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            method.setAccessible(true);
            String text = Arrays.deepToString(new Object[] {method.invoke(instance, arguments)});
            return text.substring(1, text.length() - 1);
        }
        return "error: it takes other arguments";
    }

    /** The arguments: each name with its class and its method, the tag, and the name to call. The methods
     * named * are called first. */
    public static void main(String[] arguments) throws Exception {
        String[] table = arguments[0].split(" ");
        int row = 0;
        while (!table[row].equals(arguments[2])) row += 3;
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream replies = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        for (int i = 0; i < table.length; i += 3) {
            if (table[i].equals("*")) call(Class.forName(table[i + 1]), table[i + 2], new String[0]);
        }
        Class<?> owner = Class.forName(table[row + 1]);
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String text;
            try {
                text = call(owner, table[row + 2], line.split(" "));
            } catch (InvocationTargetException thrown) {
                text = "error: " + thrown.getCause();
            }
            replies.println(arguments[1] + text.replaceAll("\\s+", " "));
        }
        System.exit(0);
    }
}
