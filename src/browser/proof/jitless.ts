import * as z from 'zod';

// The content security policy forbids `eval`, which zod would try as it builds a schema. Import this first.
z.config({ jitless: true });
