// In sessionStorage, so the key stays in this tab and goes when the tab closes.
const STORAGE_KEY = "usher-api-key";

export const savedKey = () => sessionStorage.getItem(STORAGE_KEY);

export const saveKey = (key: string) => sessionStorage.setItem(STORAGE_KEY, key);

export const forgetKey = () => sessionStorage.removeItem(STORAGE_KEY);
